#include "check/vote.h"

#define SAME(one, other) ((one).bits == (other).bits && (one).sum == (other).sum)

GczVote gcz_vote(const GczRecord *records, unsigned count, GczDigest anchor)
{
    GczVote vote = {records[0].stream, false, true};
    unsigned lead = 0;
    for (const GczRecord *record = records; record < records + count; record++) {
        bool anchored = SAME(record->anchor, anchor);
        vote.unanimous &= record->sm != 0 && SAME(record->anchor, records[0].anchor) &&
                          SAME(record->stream, records[0].stream);
        if (!anchored)
            continue;
        /* Boyer and Moore's count: each dissenter cancels one supporter. */
        if (lead == 0)
            vote.stream = record->stream;
        lead = SAME(record->stream, vote.stream) ? lead + 1 : lead - 1;
        vote.anchored = true;
    }
    return vote;
}

/* Errors that cancel in the exclusive or still move the sum, by a multiple of the lowest of them,
 * and the sum then stands in. */
static uint64_t difference(GczDigest found, GczDigest wanted)
{
    uint64_t moved = found.sum - wanted.sum;
    return found.bits != wanted.bits ? found.bits ^ wanted.bits : moved & -moved;
}

uint64_t gcz_wrong_bits(const GczRecord *record, GczDigest anchor, GczDigest stream)
{
    return SAME(record->anchor, anchor) ? difference(record->stream, stream)
                                        : difference(record->anchor, anchor);
}
