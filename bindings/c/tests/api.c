/* The C library as a caller sees it. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wuzi.h"

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == WUZI_STATUS_OK)
#define FAILS(call, status, cause) \
    EXPECT((call) == WUZI_STATUS_##status && strstr(wuzi_last_error(), cause))
#define IS_NULL(call, name) FAILS(call, NULL_ARGUMENT, "`" name "` is null")

static void expect(int holds, const char *condition, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s\nlast error: %s\n", line, condition, wuzi_last_error());
        exit(EXIT_FAILURE);
    }
}

static WuziGame *game_of(const char *text, WuziRule rule) {
    WuziGame *game;
    OK(wuzi_game_read(text, strlen(text), 15, 15, rule, &game));
    return game;
}

static void a_foul_is_listed_and_loses(void) {
    WuziGame *game = game_of("f8a1g8a15h6o1h7o15", WUZI_RULE_RENJU), *copy;
    WuziPoint points[225];
    WuziGameInfo info;
    WuziFoul foul;
    WuziSide side;
    size_t count;
    OK(wuzi_game_list(game, WUZI_LIST_FORBIDDEN, points, 225, &count));
    EXPECT(count == 1 && points[0].x == 7 && points[0].y == 7);
    OK(wuzi_game_list(game, WUZI_LIST_LEGAL, points, 225, &count));
    EXPECT(count == 216);
    OK(wuzi_game_foul(game, 7, 7, &foul));
    EXPECT(foul == WUZI_FOUL_DOUBLE_THREE);
    OK(wuzi_game_at(game, 0, 14, &side));
    EXPECT(side == WUZI_SIDE_WHITE);

    OK(wuzi_game_clone(game, &copy));
    OK(wuzi_game_play(game, 7, 7));
    OK(wuzi_game_info(game, &info));
    EXPECT(info.outcome == WUZI_OUTCOME_FOUL && info.winner == WUZI_SIDE_WHITE && info.foul == foul);
    FAILS(wuzi_game_play(game, 1, 1), GAME_OVER, "over");
    OK(wuzi_game_undo(game));
    OK(wuzi_game_pass(game));
    OK(wuzi_game_info(game, &info));
    EXPECT(info.outcome == WUZI_OUTCOME_NONE && info.turn == WUZI_SIDE_WHITE);
    OK(wuzi_game_info(copy, &info));
    EXPECT(info.stones == 8 && info.turn == WUZI_SIDE_BLACK && info.rule == WUZI_RULE_RENJU);
    wuzi_game_free(game);
    wuzi_game_free(copy);
}

static void a_game_is_read_as_it_was_written(void) {
    WuziGame *game = game_of("h8h9i8i9j8j9k8k9l8", WUZI_RULE_CARO);
    WuziPoint row[5];
    WuziGameInfo info;
    char text[1024];
    size_t count;
    for (int format = WUZI_FORMAT_SGF; format <= WUZI_FORMAT_PSQ; format++) {
        OK(wuzi_game_write(game, format, text, sizeof text, &count));
        WuziGame *copy = game_of(text, WUZI_RULE_RENJU);
        OK(wuzi_game_info(copy, &info));
        EXPECT(info.rule == WUZI_RULE_CARO && info.outcome == WUZI_OUTCOME_FIVE);
        OK(wuzi_game_list(copy, WUZI_LIST_WINNING_ROW, row, 5, &count));
        EXPECT(count == 5 && row[0].y == 7);
        wuzi_game_free(copy);
    }
    FAILS(wuzi_game_write(game, WUZI_FORMAT_POS, NULL, 0, &count), BUFFER_TOO_SMALL, "needs 19");
    FAILS(wuzi_game_write(game, WUZI_FORMAT_POS, text, 18, &count), BUFFER_TOO_SMALL, "needs 19");
    OK(wuzi_game_write(game, WUZI_FORMAT_POS, text, count, &count));
    EXPECT(strcmp(text, "h8h9i8i9j8j9k8k9l8") == 0);
    wuzi_game_free(game);

    /* Players count rows from the bottom, and their points keep those names. */
    game = game_of("1. h8 a1", WUZI_RULE_RENJU);
    OK(wuzi_game_list(game, WUZI_LIST_MOVES, row, 5, &count));
    EXPECT(count == 2 && row[1].x == 0 && row[1].y == 14);
    OK(wuzi_game_write(game, WUZI_FORMAT_POS, text, sizeof text, &count));
    EXPECT(strcmp(text, "h8a1") == 0);
    FAILS(wuzi_game_play(game, 0, 14), ILLEGAL_MOVE, "a1 is occupied");
    OK(wuzi_game_point_name(game, 1, 0, text, sizeof text, &count));
    EXPECT(strcmp(text, "b15") == 0);
    wuzi_game_free(game);

    /* Black's six would have ended a freestyle game. */
    wuzi_game_free(game_of("a1a9b1c9c1e9e1g9f1i9d1k9", WUZI_RULE_STANDARD));
}

static void analysis_sees_a_win(void) {
    WuziGame *game = game_of("h8a1i8a3j8a5", WUZI_RULE_FREESTYLE);
    WuziEngine *engine;
    WuziAnalysis *analysis;
    WuziAnalysisInfo info;
    WuziLine line;
    WuziPoint moves[225];
    size_t count;
    OK(wuzi_engine_new("random", &engine));
    OK(wuzi_engine_set_memory(engine, 64 << 20));
    OK(wuzi_engine_analyze(engine, game, &(WuziLimits){.nodes = 2000}, 2, &analysis));
    OK(wuzi_analysis_info(analysis, &info));
    EXPECT(info.lines == 2 && info.nodes > 0);
    OK(wuzi_analysis_line(analysis, 1, &line));
    EXPECT(line.five_in == 3 && line.win_chance == 1 && line.point.y == 7);
    OK(wuzi_analysis_moves(analysis, 1, moves, 225, &count));
    EXPECT(count > 0 && moves[0].x == line.point.x);
    FAILS(wuzi_analysis_line(analysis, 2, &line), BAD_ARGUMENT, "`index` needs 0 to 1, not 2");
    FAILS(wuzi_analysis_moves(analysis, -1, moves, 225, &count), BAD_ARGUMENT, "`index`");
    IS_NULL(wuzi_analysis_info(analysis, NULL), "out");
    IS_NULL(wuzi_analysis_line(analysis, 0, NULL), "out");
    wuzi_analysis_free(analysis);
    wuzi_engine_free(engine);
    wuzi_game_free(game);
}

static void a_document_follows_its_opening_rule(void) {
    WuziDocument *document, *none = NULL;
    WuziDocumentInfo info;
    WuziEngine *engine;
    WuziGame *game;
    WuziGameInfo position;
    WuziLimits limits = {.nodes = 500};
    char text[WUZI_MAX_TURN_BYTES];
    size_t count;
    FAILS(wuzi_document_new(15, 15, 0, "swap3", &none), BAD_ARGUMENT, "unknown opening rule");
    FAILS(wuzi_document_new(20, 20, 4, "rif", &none), BAD_ARGUMENT, "odd side");
    OK(wuzi_document_new(15, 15, WUZI_RULE_STANDARD, "swap2", &document));
    OK(wuzi_engine_new("hell", &engine));
    FAILS(wuzi_document_act(document, "h8 swap"), ILLEGAL_MOVE, "place stone 2");
    FAILS(wuzi_document_act(document, "h8 dance"), BAD_ARGUMENT, "not an action");
    FAILS(wuzi_document_take_back(document), ILLEGAL_MOVE, "nothing");
    IS_NULL(wuzi_document_act(document, NULL), "actions");
    OK(wuzi_document_act(document, "h8 a1 i8"));
    OK(wuzi_document_info(document, &info));
    EXPECT(info.turn == WUZI_ROLE_RESPONDER && info.opener == WUZI_SIDE_BLACK && info.in_opening);

    FAILS(wuzi_engine_take_turn(engine, document, &limits, NULL, 0, &count), BUFFER_TOO_SMALL, "needs 256");
    OK(wuzi_engine_take_turn(engine, document, &limits, text, count, &count));
    EXPECT(strcmp(text, "swap") == 0 && count == 5);
    OK(wuzi_document_act(document, "swap j9"));
    OK(wuzi_document_take_back(document));
    OK(wuzi_document_info(document, &info));
    EXPECT(info.turn == WUZI_ROLE_OPENER && info.opener == WUZI_SIDE_WHITE && !info.in_opening);
    OK(wuzi_document_write(document, WUZI_FORMAT_SGF, text, sizeof text, &count));
    EXPECT(strstr(text, "[swap2][h8 a1 i8 swap]") != NULL);
    OK(wuzi_document_game(document, &game));
    OK(wuzi_game_info(game, &position));
    EXPECT(position.stones == 3 && position.turn == WUZI_SIDE_WHITE);
    wuzi_game_free(game);
    wuzi_engine_free(engine);
    wuzi_document_free(document);
}

static WuziDocument *document_of(const char *text, const char *encoding) {
    WuziDocument *document;
    OK(wuzi_document_read(text, strlen(text), 15, 15, WUZI_RULE_RENJU, encoding, &document));
    return document;
}

static void a_document_says_what_its_opening_rule_allows(void) {
    WuziDocument *document, *copy;
    WuziPoint points[225];
    char text[256];
    size_t count;
    OK(wuzi_document_new(15, 15, WUZI_RULE_RENJU, "soosyrv-8", &document));
    OK(wuzi_document_play(document, 7, 7));
    OK(wuzi_document_list(document, WUZI_DOCUMENT_LIST_ALLOWED, points, 225, &count));
    EXPECT(count == 8);
    OK(wuzi_document_act(document, "h9 i9"));
    OK(wuzi_document_step(document, text, sizeof text, &count));
    EXPECT(strcmp(text, "choose a colour") == 0);
    OK(wuzi_document_choices(document, text, sizeof text, &count));
    EXPECT(strcmp(text, "swap stay") == 0);
    OK(wuzi_document_act(document, "stay g7 count=2 stay"));
    OK(wuzi_document_play(document, 2, 3));
    OK(wuzi_document_clone(document, &copy));
    OK(wuzi_document_take_back(copy));
    OK(wuzi_document_list(document, WUZI_DOCUMENT_LIST_OFFERS, points, 225, &count));
    EXPECT(count == 1 && points[0].x == 2 && points[0].y == 3);
    OK(wuzi_document_redo(copy));
    FAILS(wuzi_document_redo(copy), ILLEGAL_MOVE, "nothing to redo");
    wuzi_document_free(copy);
    wuzi_document_free(document);
}

static void guesses_and_losses_are_told(void) {
    const char *cyrillic = "(;RU[renju]PB[\xc8\xe2\xe0\xed \xcf\xe5\xf2\xf0\xee\xe2];B[hh](;W[ii])(;W[hi]))";
    WuziDocument *document = document_of(cyrillic, NULL);
    char text[256];
    size_t count;
    EXPECT(strstr(wuzi_last_warning(), "encoding is not certain") != NULL);
    wuzi_document_free(document);
    document = document_of(cyrillic, "windows-1251");
    EXPECT(*wuzi_last_warning() == 0);
    OK(wuzi_document_write(document, WUZI_FORMAT_POS, text, sizeof text, &count));
    EXPECT(strstr(wuzi_last_warning(), "pos cannot hold the variations") != NULL);
    OK(wuzi_document_write(document, WUZI_FORMAT_SGF, text, sizeof text, &count));
    EXPECT(*wuzi_last_warning() == 0 && strstr(text, "PB[Иван Петров]") && strstr(text, "W[hi]"));
    FAILS(wuzi_document_read("h8", 2, 15, 15, 0, "runes", &document), BAD_ARGUMENT, "unknown encoding");
    wuzi_document_free(document);

    wuzi_game_free(game_of("h8h8\nh8i9\n", WUZI_RULE_CARO));
    EXPECT(strstr(wuzi_last_warning(), "game 2 of 2; game 1 is left out") != NULL);
    EXPECT(strstr(wuzi_last_warning(), "caro is assumed") != NULL);
}

static void a_hint_uses_the_sources_names(void) {
    WuziDocument *document = document_of("1. b2 o15 2. c2 o13 3. d2 o11", NULL);
    WuziEngine *engine;
    WuziHint hint;
    OK(wuzi_engine_new("random", &engine));
    OK(wuzi_engine_hint(engine, document, &(WuziLimits){.nodes = 500}, &hint));
    EXPECT(hint.point.x == 4 && hint.point.y == 13 && hint.win_chance == 1);
    EXPECT(strcmp(hint.actions, "e2") == 0 && strstr(hint.reason, "open four"));
    OK(wuzi_document_act(document, hint.actions));
    FAILS(wuzi_document_play(document, 4, 13), ILLEGAL_MOVE, "e2 is occupied");
    IS_NULL(wuzi_engine_hint(engine, document, NULL, &hint), "limits");
    wuzi_engine_free(engine);
    wuzi_document_free(document);
}

static void renju_opens_on_the_centre_and_its_replies_have_twins(void) {
    WuziGame *game;
    WuziEngine *engine;
    WuziAnalysis *analysis;
    WuziLimits limits = {.nodes = 500};
    WuziPoint points[7];
    size_t count;
    OK(wuzi_game_new(15, 15, WUZI_RULE_RENJU, &game));
    OK(wuzi_engine_new("beginner", &engine));
    OK(wuzi_engine_choose_move(engine, game, &limits, points));
    EXPECT(points[0].x == 7 && points[0].y == 7);
    OK(wuzi_game_play(game, 7, 7));
    OK(wuzi_engine_analyze(engine, game, &limits, 1, &analysis));
    OK(wuzi_analysis_twins(analysis, 0, points, 7, &count));
    EXPECT(count == 3 || count == 7);
    double draw_chance;
    OK(wuzi_analysis_draw_chance(analysis, 0, &draw_chance));
    EXPECT(draw_chance >= 0 && draw_chance < 0.5);
    wuzi_analysis_free(analysis);
    wuzi_engine_free(engine);
    wuzi_game_free(game);
}

static void the_solver_proves_a_win_and_lists_the_defences(void) {
    WuziGame *game = game_of("h8a1i8a3j8a5", WUZI_RULE_FREESTYLE);
    WuziSolution *solution;
    WuziSolutionInfo info;
    WuziDocument *proof;
    WuziStop *stop;
    WuziPoint points[225];
    char text[1024];
    size_t count;
    OK(wuzi_solve(game, &(WuziQuestion){.fours_only = 1, .shortest = 1}, &solution));
    OK(wuzi_solution_info(solution, &info));
    EXPECT(info.verdict == WUZI_VERDICT_WIN && info.attacker == WUZI_SIDE_BLACK);
    OK(wuzi_solution_moves(solution, points, 225, &count));
    EXPECT(count == 3 && points[0].y == 7);
    OK(wuzi_solution_describe(solution, text, sizeof text, &count));
    EXPECT(strstr(text, "lack wins") != NULL);
    OK(wuzi_solution_proof(solution, &proof));
    OK(wuzi_document_write(proof, WUZI_FORMAT_SGF, text, sizeof text, &count));
    EXPECT(strstr(text, "wuzi solve") != NULL);
    wuzi_document_free(proof);
    wuzi_solution_free(solution);

    OK(wuzi_game_pass(game));
    OK(wuzi_solve(game, &(WuziQuestion){.fours_only = 1, .threat = 1}, &solution));
    OK(wuzi_solution_defences(solution, points, 225, &count));
    EXPECT(count == 2 && points[0].y == 7 && points[0].x + points[1].x == 16);
    wuzi_solution_free(solution);
    wuzi_game_free(game);

    game = game_of("h8a1i9o1j7a15", WUZI_RULE_FREESTYLE);
    OK(wuzi_stop_new(&stop));
    OK(wuzi_stop_raise(stop));
    OK(wuzi_solve(game, &(WuziQuestion){.shortest = 1, .nodes = INT64_MAX, .stop = stop}, &solution));
    OK(wuzi_solution_info(solution, &info));
    EXPECT(info.nodes < 30000);
    wuzi_solution_free(solution);
    OK(wuzi_solve(game, &(WuziQuestion){.nodes = 2}, &solution));
    OK(wuzi_solution_info(solution, &info));
    EXPECT(info.verdict == WUZI_VERDICT_UNDECIDED);
    FAILS(wuzi_solution_proof(solution, &proof), BAD_ARGUMENT, "no win");
    FAILS(wuzi_solve(game, &(WuziQuestion){.nodes = -1}, &solution), BAD_ARGUMENT, "`nodes`");
    IS_NULL(wuzi_solve(game, NULL, &solution), "question");
    wuzi_solution_free(solution);
    wuzi_stop_free(stop);
    wuzi_game_free(game);
}

typedef struct {
    WuziEngine *engine;
    WuziGame *game;
    WuziLimits limits;
    WuziStatus status;
} Search;

static void *run_search(void *argument) {
    Search *search = argument;
    WuziPoint move;
    do {
        search->status = wuzi_engine_choose_move(search->engine, search->game, &search->limits, &move);
    } while (search->status == WUZI_STATUS_BUSY);
    return NULL;
}

static void another_thread_stops_an_endless_search(void) {
    Search search = {.game = game_of("h8i9", WUZI_RULE_RENJU), .limits.turn_ms = INT64_MAX};
    WuziStop *stop;
    pthread_t thread;
    OK(wuzi_engine_new("hell", &search.engine));
    OK(wuzi_stop_new(&stop));
    search.limits.stop = stop;
    EXPECT(pthread_create(&thread, NULL, run_search, &search) == 0);
    while (wuzi_engine_set_threads(search.engine, 1) != WUZI_STATUS_BUSY) {
    }
    OK(wuzi_stop_raise(stop));
    EXPECT(pthread_join(thread, NULL) == 0);
    OK(search.status);

    search.limits = (WuziLimits){.turn_ms = 1};
    run_search(&search);
    OK(search.status);
    wuzi_stop_free(stop);
    wuzi_engine_free(search.engine);
    wuzi_game_free(search.game);
}

static void bad_arguments_name_their_cause(void) {
    WuziGame *game = game_of("h8", WUZI_RULE_RENJU), *none = NULL;
    WuziEngine *engine;
    WuziAnalysis *analysis;
    WuziLimits limits = {.nodes = 100};
    WuziPoint point;
    WuziSide side;
    size_t count;
    OK(wuzi_engine_new("easy", &engine));

    FAILS(wuzi_game_new(4, 15, 0, &none), BAD_ARGUMENT, "`width` needs 5 to 26, not 4");
    FAILS(wuzi_game_new(15, INT32_MIN, 0, &none), BAD_ARGUMENT, "`height`");
    FAILS(wuzi_game_new(15, 15, 260, &none), BAD_ARGUMENT, "unknown rule");
    FAILS(wuzi_game_read("h8h8", 4, 15, 15, 0, &none), BAD_RECORD, "h8 is occupied");
    FAILS(wuzi_game_read("", 0, 15, 15, 0, &none), BAD_RECORD, "no game");
    FAILS(wuzi_game_read("", SIZE_MAX, 15, 15, 0, &none), BAD_RECORD, "limit");
    EXPECT(none == NULL);
    FAILS(wuzi_game_play(game, 7, 7), ILLEGAL_MOVE, "h8 is occupied");
    FAILS(wuzi_game_play(game, 256, 0), BAD_ARGUMENT, "256,0 is off the 15x15 board");
    FAILS(wuzi_game_at(game, 0, -1, &side), BAD_ARGUMENT, "off the");
    FAILS(wuzi_game_list(game, 4, &point, 1, &count), BAD_ARGUMENT, "`list`");
    FAILS(wuzi_game_write(game, -1, NULL, 0, &count), BAD_ARGUMENT, "`format`");
    FAILS(wuzi_engine_set_difficulty(engine, "\xff"), BAD_ARGUMENT, "unknown difficulty");
    FAILS(wuzi_engine_set_threads(engine, 0), BAD_ARGUMENT, "`threads`");
    FAILS(wuzi_engine_set_memory(engine, -1), BAD_ARGUMENT, "`bytes`");
    FAILS(wuzi_engine_analyze(engine, game, &limits, 0, &analysis), BAD_ARGUMENT, "`lines`");
    FAILS(wuzi_engine_choose_move(engine, game, &(WuziLimits){.turn_ms = -1}, &point), BAD_ARGUMENT, "`turn_ms`");
    OK(wuzi_game_undo(game));
    FAILS(wuzi_game_undo(game), ILLEGAL_MOVE, "no move");

    IS_NULL(wuzi_game_new(15, 15, 0, NULL), "out");
    IS_NULL(wuzi_game_read(NULL, 0, 15, 15, 0, &none), "data");
    IS_NULL(wuzi_game_clone(NULL, &none), "game");
    IS_NULL(wuzi_game_play(NULL, 0, 0), "game");
    IS_NULL(wuzi_game_pass(NULL), "game");
    IS_NULL(wuzi_game_undo(NULL), "game");
    IS_NULL(wuzi_game_info(game, NULL), "out");
    IS_NULL(wuzi_game_at(game, 0, 0, NULL), "out");
    IS_NULL(wuzi_game_foul(game, 0, 0, NULL), "out");
    IS_NULL(wuzi_game_list(game, 0, NULL, 1, &count), "buffer");
    IS_NULL(wuzi_game_list(game, 0, &point, 1, NULL), "count");
    OK(wuzi_game_list(game, WUZI_LIST_MOVES, NULL, 0, &count));
    IS_NULL(wuzi_game_write(NULL, 0, NULL, 0, &count), "game");
    IS_NULL(wuzi_engine_new(NULL, &engine), "difficulty");
    IS_NULL(wuzi_engine_set_difficulty(NULL, "easy"), "engine");
    IS_NULL(wuzi_engine_set_seed(NULL, 0), "engine");
    IS_NULL(wuzi_engine_set_threads(NULL, 1), "engine");
    IS_NULL(wuzi_engine_set_memory(NULL, 0), "engine");
    IS_NULL(wuzi_engine_new_game(NULL), "engine");
    IS_NULL(wuzi_engine_choose_move(NULL, game, &limits, &point), "engine");
    IS_NULL(wuzi_engine_choose_move(engine, NULL, &limits, &point), "game");
    IS_NULL(wuzi_engine_choose_move(engine, game, NULL, &point), "limits");
    IS_NULL(wuzi_engine_choose_move(engine, game, &limits, NULL), "out");
    IS_NULL(wuzi_engine_analyze(engine, game, &limits, 1, NULL), "out");
    IS_NULL(wuzi_analysis_moves(NULL, 0, NULL, 0, &count), "analysis");
    IS_NULL(wuzi_stop_new(NULL), "out");
    IS_NULL(wuzi_stop_raise(NULL), "stop");
    wuzi_game_free(NULL);
    wuzi_engine_free(NULL);
    wuzi_analysis_free(NULL);
    wuzi_stop_free(NULL);
    wuzi_engine_free(engine);
    wuzi_game_free(game);
}

int main(void) {
    a_foul_is_listed_and_loses();
    a_game_is_read_as_it_was_written();
    analysis_sees_a_win();
    a_document_follows_its_opening_rule();
    a_document_says_what_its_opening_rule_allows();
    guesses_and_losses_are_told();
    a_hint_uses_the_sources_names();
    renju_opens_on_the_centre_and_its_replies_have_twins();
    the_solver_proves_a_win_and_lists_the_defences();
    another_thread_stops_an_endless_search();
    bad_arguments_name_their_cause();
    printf("the C library %s passes\n", wuzi_version());
    return EXIT_SUCCESS;
}
