// The Royal Game of Ur by Finkel's rules, and nothing else: the baseline for games of chance.
//
// A position is seen from the side of whoever is to roll, so both seats share one table. The positions of each
// pair of scores get a list of successors, and Gauss-Seidel sweeps run over that from the end of play back.
// Compile with -DPIECES=4. It prints the first player's chance of winning.

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { SQUARES = 14, SHARED = 0x0FF0, ROSETTES = 0x2088, SAFE = 0x0080, MOST_PIPS = 2 * 105 };
static const double CHANCES[5] = {1 / 16., 4 / 16., 6 / 16., 4 / 16., 1 / 16.};
static const uint32_t AGAIN = 1u << 31, LAST = 1u << 30;

// A side is a score and a set of squares. Each has a number, and those of one score are a run.
static int sides, first[10], number[9][1 << SQUARES], squares[1 << 16], pips[1 << 16];
static double *wins;

static uint32_t place(int score, int mine, int other, int theirs) {
    return (uint32_t)number[score][mine] * sides + number[other][theirs];
}

// Writes the position, and then its successors for each roll. The last of a roll's is marked.
static uint32_t *list(uint32_t *out, int score, int mine, int other, int theirs) {
    *out++ = place(score, mine, other, theirs);
    for (int roll = 0; roll <= 4; roll++) {
        uint32_t *begun = out;
        for (int from = -1; roll && from + roll <= SQUARES && from < SQUARES; from++) {
            if (from < 0 ? score + __builtin_popcount(mine) == PIECES : !(mine >> from & 1)) continue;
            int left = from < 0 ? mine : mine ^ 1 << from, to = 1 << (from + roll);
            if (from + roll == SQUARES) *out++ = place(other, theirs, score + 1, left);
            else if (mine & to || theirs & to & SAFE) continue;
            else if (to & ROSETTES) *out++ = place(score, left | to, other, theirs) | AGAIN;
            else *out++ = place(other, theirs & ~(to & SHARED), score, left | to);
        }
        if (out == begun) *out++ = place(other, theirs, score, mine);
        out[-1] |= LAST;
    }
    return out;
}

static void solve(int low, int high) {
    size_t room = 2 * (size_t)(first[low + 1] - first[low]) * (first[high + 1] - first[high]);
    uint32_t *table = malloc(room * (2 + 4 * PIECES) * sizeof *table), *end = table;
    for (int mine = first[low]; mine < first[low + 1]; mine++)
        for (int theirs = first[high]; theirs < first[high + 1]; theirs++) {
            if (squares[mine] & squares[theirs] & SHARED) continue;
            if (low < high || mine <= theirs) end = list(end, low, squares[mine], high, squares[theirs]);
            if (low < high || mine < theirs) end = list(end, high, squares[theirs], low, squares[mine]);
        }
    for (double change = 1; change > 1e-13;) {
        change = 0;
        for (uint32_t *next = table; next < end;) {
            uint32_t own = *next++;
            double mean = 0;
            for (int roll = 0; roll <= 4; roll++) {
                double best = 0;
                do {
                    double later = wins[*next & ~(AGAIN | LAST)], worth = *next & AGAIN ? later : 1 - later;
                    best = worth > best ? worth : best;
                } while (!(*next++ & LAST));
                mean += CHANCES[roll] * best;
            }
            change = fmax(change, fabs(mean - wins[own]));
            wins[own] = mean;
        }
    }
    free(table);
}

int main(void) {
    for (int set = 0; set < 1 << SQUARES; set++)
        for (int square = 0; square < SQUARES; square++) pips[set] += (set >> square & 1) * (square + 1);
    for (int score = 0; score <= PIECES; first[++score] = sides)
        for (int total = MOST_PIPS; total >= 0; total--)
            for (int set = 0; set < 1 << SQUARES; set++)
                if (pips[set] == total && score + __builtin_popcount(set) <= PIECES)
                    squares[number[score][set] = sides++] = set;
    // Whoever is to roll against a full score has lost, which the zeros already say.
    wins = calloc((size_t)sides * sides, sizeof *wins);
    for (int high = PIECES - 1; high >= 0; high--)
        for (int low = high; low >= 0; low--) solve(low, high);
    printf("%.12f\n", wins[place(0, 0, 0, 0)]);
}
