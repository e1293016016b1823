/* wuzi plays itself under an opening rule. It starts with a hint, and announces a forced win.
 *
 *   cc opening.c -I include lib/libwuzi.a -lm -o opening
 *   ./opening [OPENING_RULE [NODES]]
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

/* Prints the win by fours of the side to move, and returns whether it has one. */
static int announce_win(const WuziGame *game) {
    WuziSolution *solution;
    WuziSolutionInfo info;
    char text[4096];
    size_t length;
    check(wuzi_solve(game, &(WuziQuestion){.fours_only = 1, .nodes = 20000}, &solution));
    check(wuzi_solution_info(solution, &info));
    if (info.verdict == WUZI_VERDICT_WIN) {
        check(wuzi_solution_describe(solution, text, sizeof text, &length));
        puts(text);
    }
    wuzi_solution_free(solution);
    return info.verdict == WUZI_VERDICT_WIN;
}

int main(int argc, char **argv) {
    WuziDocument *document;
    WuziEngine *engines[2];
    WuziHint hint;
    WuziLimits limits = {.nodes = argc > 2 ? atoll(argv[2]) : 20000};
    char text[8192];
    size_t length;
    check(wuzi_document_new(15, 15, WUZI_RULE_RENJU, argc > 1 ? argv[1] : "soosyrv-8", &document));
    check(wuzi_engine_new("hard", &engines[WUZI_ROLE_OPENER]));
    check(wuzi_engine_new("beginner", &engines[WUZI_ROLE_RESPONDER]));
    check(wuzi_engine_hint(engines[WUZI_ROLE_OPENER], document, &limits, &hint));
    printf("hint: %s %s\n", hint.actions, hint.reason);

    for (int is_announced = 0, is_over = 0; !is_over;) {
        WuziDocumentInfo players;
        WuziGame *game;
        WuziGameInfo position;
        check(wuzi_document_info(document, &players));
        check(wuzi_engine_take_turn(engines[players.turn], document, &limits, text, sizeof text, &length));
        printf("%s: %s\n", players.turn == WUZI_ROLE_OPENER ? "opener" : "responder", text);
        check(wuzi_document_act(document, text));

        check(wuzi_document_game(document, &game));
        check(wuzi_game_info(game, &position));
        is_over = position.outcome != WUZI_OUTCOME_NONE;
        is_announced = is_announced || (!is_over && announce_win(game));
        wuzi_game_free(game);
    }
    check(wuzi_document_write(document, WUZI_FORMAT_SGF, text, sizeof text, &length));
    fputs(text, stdout);

    wuzi_engine_free(engines[WUZI_ROLE_OPENER]);
    wuzi_engine_free(engines[WUZI_ROLE_RESPONDER]);
    wuzi_document_free(document);
    return EXIT_SUCCESS;
}
