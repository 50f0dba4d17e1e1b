/* The baseline for --winner-only: the same search on one thread, written for Connect Four's bitboard alone.
 * It has the same table, lessons from random play and history, and merges mirror images.
 * Build with -DWIDTH=6 -DHEIGHT=6 -DBITS=23. Prints the nodes opened and the first player's value. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define STRIDE (HEIGHT + 1)
#define MERIT (1 << 24)
#define STOPPED (-1)
enum { NAMES = 0, CHANGES = 64, REPLIES = 128, SIGNATURES = REPLIES + 64 * 64 };

typedef uint64_t board;
typedef struct { board mine, taken, hash; int signatures[3], is_open, was_tried; } child;

/* Buckets of four. A slot has 54 bits of the hash, 6 of effort, and the upper and the lower bound plus 1. */
static board *table, bottom, dice = 1;
static long nodes, next_lesson = 16000;
static int history[2][SIGNATURES], priors[2][SIGNATURES];
static double plays[2][REPLIES], leads[2][REPLIES], all_plays, all_leads, all_squares;

static int has_four(board stones) {
    static const int steps[] = {1, HEIGHT, HEIGHT + 1, HEIGHT + 2};
    for (int i = 0; i < 4; i++) {
        board pairs = stones & (stones >> steps[i]);
        if (pairs & (pairs >> (2 * steps[i]))) return 1;
    }
    return 0;
}

static board landing(board taken, int column) {
    return (taken + bottom) & (((1ull << HEIGHT) - 1) << (column * STRIDE));
}

static board winning_square(board mine, board taken) {
    for (int column = 0; column < WIDTH; column++) {
        board square = landing(taken, column);
        if (square && has_four(mine | square)) return square;
    }
    return 0;
}

static board mirrored(board bits) {
    board image = 0;
    for (int column = 0; column < WIDTH; column++)
        image = image << STRIDE | (bits >> (column * STRIDE) & ((1 << STRIDE) - 1));
    return image;
}

static board hash_of(board key) {
    key = (key ^ key >> 32) * 0x9E3779B97F4A7C15ull;
    return (key ^ key >> 32) * 0xD6E8FEB86659FD93ull;
}

static board *bucket_of(board hash) { return table + 4 * (hash >> (64 - BITS)); }
static int holds(board slot, board hash) { return slot && (slot ^ hash << 10) >> 10 == 0; }

/* 1 if the mover is known to get at least `need`, 0 if known not to, and else -1. */
static int recall(board hash, int need) {
    board *bucket = bucket_of(hash);
    for (int i = 0; i < 4; i++)
        if (holds(bucket[i], hash))
            return (int)(bucket[i] & 3) - 1 >= need ? 1 : (int)(bucket[i] >> 2 & 3) - 1 < need ? 0 : -1;
    return -1;
}

static void remember(board hash, int need, int reached, long effort) {
    board *bucket = bucket_of(hash), *slot = bucket, bounds = 2 << 2;
    for (int i = 0; i < 4; i++) {
        if (holds(bucket[i], hash)) { slot = bucket + i, bounds = *slot & 15; break; }
        if ((bucket[i] & 1008) < (*slot & 1008)) slot = bucket + i;
    }
    bounds = reached ? (bounds & 12) | (need + 1) : (bounds & 3) | need << 2;
    *slot = hash << 10 | (64 - __builtin_clzl(effort)) << 4 | bounds;
}

static void nudge(int seat, const child *move, int swing) {
    for (int i = 0; i < 3; i++) {
        int signature = move->signatures[i];
        history[seat][signature] += (priors[seat][signature] + swing - history[seat][signature]) >> 5;
    }
}

static int reaches(board mine, board taken, board hash, int stones, int last, int need) {
    const long began = nodes++;
    if (nodes >= next_lesson) return STOPPED;
    if (winning_square(mine, taken)) return 1;
    if (stones == WIDTH * HEIGHT - 1) return need <= 0;

    child children[WIDTH];
    int count = 0, reached = 0, seat = stones & 1;
    for (int column = 0; column < WIDTH; column++) {
        board square = landing(taken, column), theirs = mine ^ taken, after = taken | square;
        if (!square) continue;
        board key = theirs + after + bottom, image = mirrored(key);
        if (image < key) key = image, theirs = mirrored(theirs), after = mirrored(after);
        int change = __builtin_ctzl(square);
        children[count] = (child){
            theirs, after, hash_of(key), {NAMES + column, CHANGES + change, REPLIES + 64 * last + change}, 1, 0};
        __builtin_prefetch(bucket_of(children[count++].hash));
    }
    for (int i = 0; i < count && !reached; i++) {
        int known = recall(children[i].hash, 1 - need);
        children[i].is_open = known < 0, reached = known == 0;
    }
    while (!reached) {
        child *chosen = NULL;
        int strongest = INT32_MIN;
        for (child *each = children; each < children + count; each++) {
            const int *merit = history[seat], *at = each->signatures;
            int promise = merit[at[0]] + merit[at[1]] + merit[at[2]];
            if (each->is_open && promise > strongest) chosen = each, strongest = promise;
        }
        if (!chosen) break;
        const long before = nodes;
        int reply = recall(chosen->hash, 1 - need), change = chosen->signatures[1] - CHANGES;
        if (reply < 0) reply = reaches(chosen->mine, chosen->taken, chosen->hash, stones + 1, change, 1 - need);
        if (reply == STOPPED) return STOPPED;
        reached = !reply;
        for (child *each = children; reached && each < children + count; each++)
            if (each->was_tried) nudge(seat, each, -MERIT / 10), nudge(seat, chosen, MERIT / 10);
        chosen->is_open = 0, chosen->was_tried = nodes > before + 1;
    }
    remember(hash, need, reached, nodes - began);
    return reached;
}

static int play_at_random(void) {
    board mine = 0, taken = 0;
    int squares[WIDTH * HEIGHT], stones = 0, lead = 0;
    while (!lead && stones < WIDTH * HEIGHT) {
        board square = winning_square(mine, taken);
        if (square) lead = stones & 1 ? -1 : 1;
        while (!square) square = landing(taken, (dice = dice * 48271 % 2147483647) % WIDTH);
        squares[stones++] = __builtin_ctzl(square), mine ^= taken, taken |= square;
    }
    all_plays++, all_leads += lead, all_squares += lead * lead;
    for (int ply = 0; ply < stones; ply++) {
        const int signatures[] = {NAMES + squares[ply] / STRIDE, CHANGES + squares[ply]};
        for (int i = 0; i < 2; i++) plays[ply & 1][signatures[i]]++, leads[ply & 1][signatures[i]] += lead;
    }
    return stones;
}

static void learn(void) {
    for (long moves = 0; moves < next_lesson / 8;) moves += play_at_random();
    next_lesson = 4 * next_lesson <= 5000000 ? 4 * next_lesson : INT64_MAX;
    const double mean = all_leads / all_plays, deviation = sqrt(all_squares / all_plays - mean * mean);
    for (int seat = 0; seat < 2; seat++)
        for (int each = 0; each < REPLIES; each++) {
            double gain = (leads[seat][each] - plays[seat][each] * mean) / (plays[seat][each] + 50) / deviation;
            priors[seat][each] = MERIT * (seat ? -gain : gain);
        }
    memcpy(history, priors, sizeof history);
}

static int start_reaches(int need) {
    int answer;
    while ((answer = reaches(0, 0, hash_of(bottom), 0, 63, need)) == STOPPED) learn();
    return answer;
}

int main(void) {
    const size_t bytes = 4 * sizeof(board) << BITS;
    table = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (table == MAP_FAILED) return 1;
#ifdef MADV_HUGEPAGE
    madvise(table, bytes, MADV_HUGEPAGE);
#endif
    for (int column = 0; column < WIDTH; column++) bottom |= 1ull << (column * STRIDE);
    const int value = start_reaches(1) ? 1 : start_reaches(0) - 1;
    printf("[%ld, %d]\n", nodes, value);
    return 0;
}
