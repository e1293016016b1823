/* C's game for check.py: self_play LEVEL SEED NODES RULE OPENING */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wuzi.h"

static void check(WuziStatus status) {
    if (status != WUZI_STATUS_OK) {
        fprintf(stderr, "error: %s\n", wuzi_last_error());
        exit(EXIT_FAILURE);
    }
}

int main(int argc, char **argv) {
    if (argc != 6) {
        return EXIT_FAILURE;
    }
    WuziRule rule = !strcmp(argv[4], "standard") ? WUZI_RULE_STANDARD
                    : !strcmp(argv[4], "renju")  ? WUZI_RULE_RENJU
                    : !strcmp(argv[4], "caro")   ? WUZI_RULE_CARO
                                                 : WUZI_RULE_FREESTYLE;
    WuziLimits limits = {.nodes = atoll(argv[3])};
    WuziDocument *document;
    WuziEngine *engines[2];
    check(wuzi_document_new(15, 15, rule, strcmp(argv[5], "none") ? argv[5] : NULL, &document));
    for (int role = 0; role < 2; role++) {
        check(wuzi_engine_new(argv[1], &engines[role]));
        check(wuzi_engine_set_seed(engines[role], strtoull(argv[2], NULL, 10)));
    }
    for (;;) {
        WuziDocumentInfo info;
        char actions[WUZI_MAX_TURN_BYTES];
        size_t length;
        check(wuzi_document_info(document, &info));
        WuziStatus status =
            wuzi_engine_take_turn(engines[info.turn], document, &limits, actions, sizeof actions, &length);
        if (status == WUZI_STATUS_GAME_OVER) {
            break;
        }
        check(status);
        check(wuzi_document_act(document, actions));
        printf("%s ", actions);
    }
    wuzi_engine_free(engines[0]);
    wuzi_engine_free(engines[1]);
    wuzi_document_free(document);
    return EXIT_SUCCESS;
}
