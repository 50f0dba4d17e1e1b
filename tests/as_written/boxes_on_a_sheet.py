"""Dots and boxes, 1 by 2: a plain class that holds a set and a list, with an extra turn for a box."""

from gamesolve import Game


class Sheet:
    def __init__(self):
        self.drawn = set()
        self.scores = [0, 0]
        self.player = 0


BOXES = [{"top1", "bottom1", "left", "middle"}, {"top2", "bottom2", "middle", "right"}]


class Boxes(Game):
    def start(self):
        return Sheet()

    def turn(self, sheet):
        return sheet.player

    def moves(self, sheet):
        return sorted(set().union(*BOXES) - sheet.drawn)

    def play(self, sheet, line):
        sheet.drawn.add(line)
        closed = sum(line in box and box <= sheet.drawn for box in BOXES)
        sheet.scores[sheet.player] += closed
        if not closed:
            sheet.player = 1 - sheet.player
        return sheet

    def outcome(self, sheet):
        if sum(sheet.scores) == len(BOXES):
            lead = sheet.scores[0] - sheet.scores[1]
            return [lead, -lead]
        return None
