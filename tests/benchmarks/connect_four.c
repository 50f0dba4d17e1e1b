/* The baseline: the value and plies of every Connect Four position, by memoised depth-first search.
 * Build with -DWIDTH=5 -DHEIGHT=5 -DBITS=27. Prints the positions, the first player's value and the plies. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define STRIDE (HEIGHT + 1)

typedef uint64_t board;

/* Open addressing. A slot is the key shifted left by 8, then the value plus 1 in 2 bits and the plies in 6. */
static board *table, positions, bottom;

static int has_four(board stones) {
    static const int steps[] = {1, HEIGHT, HEIGHT + 1, HEIGHT + 2};
    for (int i = 0; i < 4; i++) {
        board pairs = stones & (stones >> steps[i]);
        if (pairs & (pairs >> (2 * steps[i]))) return 1;
    }
    return 0;
}

static board slot_of(board key) { return (key * 0x9E3779B97F4A7C15ull) >> (64 - BITS); }

static int solve(board mine, board taken, int stones) {
    const board key = mine + taken + bottom, last = (1ull << BITS) - 1;
    board slot = slot_of(key);
    for (; table[slot]; slot = (slot + 1) & last)
        if (table[slot] >> 8 == key) return table[slot] & 255;

    int value = 0, plies = 0;
    if (has_four(mine ^ taken)) {
        value = -1;
    } else if (stones < WIDTH * HEIGHT) {
        value = -2;
        for (int column = 0; column < WIDTH; column++) {
            if (taken >> (column * STRIDE + HEIGHT - 1) & 1) continue;
            int reply = solve(mine ^ taken, taken | (taken + (1ull << (column * STRIDE))), stones + 1);
            int gain = 1 - (reply >> 6), length = (reply & 63) + 1;
            if (gain > value || (gain == value && gain * (plies - length) > 0)) value = gain, plies = length;
        }
        while (table[slot]) slot = (slot + 1) & last;
    }
    positions++;
    table[slot] = key << 8 | (value + 1) << 6 | plies;
    return table[slot] & 255;
}

int main(void) {
    if (!(table = calloc(1ull << BITS, sizeof(board)))) return 1;
    for (int column = 0; column < WIDTH; column++) bottom |= 1ull << (column * STRIDE);
    int result = solve(0, 0, 0);
    printf("[%llu, %d, %d]\n", (unsigned long long)positions, (result >> 6) - 1, result & 63);
    return 0;
}
