/* wuzi plays renju against itself, after it has ranked the replies to a first stone.
 *
 *   cc play.c -I include lib/libwuzi.a -lm -o play
 *   ./play [DIFFICULTY [SEED [NODES]]]
 */
#include <stdio.h>
#include <stdlib.h>

#include "wuzi.h"

static void check(WuziStatus status) {
    if (status != WUZI_STATUS_OK) {
        fprintf(stderr, "error: %s\n", wuzi_last_error());
        exit(EXIT_FAILURE);
    }
}

static void print_game(const WuziGame *game, WuziFormat format) {
    char text[4096];
    size_t length;
    check(wuzi_game_write(game, format, text, sizeof text, &length));
    puts(text);
}

static void print_best_moves(WuziEngine *engine, const WuziGame *game, const WuziLimits *limits) {
    WuziAnalysis *analysis;
    WuziAnalysisInfo info;
    check(wuzi_engine_analyze(engine, game, limits, 3, &analysis));
    check(wuzi_analysis_info(analysis, &info));
    for (int32_t index = 0; index < info.lines; index++) {
        WuziLine line;
        check(wuzi_analysis_line(analysis, index, &line));
        printf("%d,%d wins %.0f%%\n", line.point.x, line.point.y, 100 * line.win_chance);
    }
    wuzi_analysis_free(analysis);
}

int main(int argc, char **argv) {
    WuziGame *game;
    WuziEngine *engine;
    WuziGameInfo info;
    WuziLimits limits = {.nodes = argc > 3 ? atoll(argv[3]) : 20000};
    check(wuzi_game_new(15, 15, WUZI_RULE_RENJU, &game));
    check(wuzi_engine_new(argc > 1 ? argv[1] : "hard", &engine));
    if (argc > 2) {
        check(wuzi_engine_set_seed(engine, strtoull(argv[2], NULL, 10)));
    }

    check(wuzi_game_play(game, 7, 7));
    print_best_moves(engine, game, &limits);

    check(wuzi_engine_new_game(engine));
    do {
        WuziPoint move;
        check(wuzi_engine_choose_move(engine, game, &limits, &move));
        check(wuzi_game_play(game, move.x, move.y));
        check(wuzi_game_info(game, &info));
    } while (info.outcome == WUZI_OUTCOME_NONE);
    print_game(game, WUZI_FORMAT_TEXT);
    print_game(game, WUZI_FORMAT_POS);

    wuzi_engine_free(engine);
    wuzi_game_free(game);
    return EXIT_SUCCESS;
}
