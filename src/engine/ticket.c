#include "engine/ticket.h"

#include "engine/status.h"

#include <glib/gi18n.h>

GczTicket *gcz_ticket_new(GczEngine *engine, const GczJob *job, const GPtrArray *seats)
{
    GczTicket *ticket = g_atomic_rc_box_alloc0(sizeof *ticket + seats->len * sizeof(GczPart));
    ticket->number = ++engine->n_submitted;
    ticket->job = *job;
    ticket->job.only = (const char *const *)g_strdupv((char **)job->only);
    ticket->team = gcz_team_new(engine->hub, seats->len);
    ticket->n_parts = seats->len;
    for (guint i = 0; i < seats->len; i++)
        ticket->parts[i] = (GczPart){ticket, seats->pdata[i], gcz_team_member(ticket->team, i)};
    return ticket;
}

GczTicket *gcz_ticket_ref(GczTicket *ticket)
{
    return g_atomic_rc_box_acquire(ticket);
}

static void clear_ticket(gpointer data)
{
    GczTicket *ticket = data;
    for (guint i = 0; i < ticket->n_parts; i++) {
        g_clear_pointer(&ticket->parts[i].report, gcz_report_unref);
        g_clear_error(&ticket->parts[i].ending.error);
    }
    g_strfreev((char **)ticket->job.only);
    gcz_team_free(ticket->team);
    g_clear_pointer(&ticket->diagnosis, g_ptr_array_unref);
}

void gcz_ticket_unref(GczTicket *ticket)
{
    g_atomic_rc_box_release_full(ticket, clear_ticket);
}

void gcz_part_end(GczPart *part, const GError *error)
{
    if (part->report != NULL)
        return;
    GczSeat *seat = part->seat;
    part->report = gcz_report_ref(seat->shown.report);
    part->ending = gcz_ending_for(error);
    part->ticket->n_ended++;
    g_queue_remove(&seat->parts, part);
    if (seat->part == part) {
        g_cancellable_cancel(seat->cancellable);
        seat->shown.job = 0;
    }
    gcz_member_leave(part->member);
    gcz_status_changed(seat->engine);
}

void gcz_part_end_as_cancelled(GczPart *part)
{
    g_autoptr(GError) error =
        g_error_new_literal(G_IO_ERROR, G_IO_ERROR_CANCELLED, N_("It was stopped."));
    gcz_part_end(part, error);
}

GczResult *gcz_ticket_result(const GczTicket *ticket)
{
    GczResult *result = g_new0(GczResult, 1);
    result->n_endings = ticket->n_parts;
    result->endings = g_new(GczEnding, ticket->n_parts);
    g_autoptr(GczReport) report = gcz_report_new();
    for (guint i = 0; i < ticket->n_parts; i++) {
        gcz_report_take_in(report, ticket->parts[i].report);
        result->endings[i] = gcz_ending_for(ticket->parts[i].ending.error);
        if (result->endings[i].end > result->end) {
            result->end = result->endings[i].end;
            result->error = result->endings[i].error;
        }
    }
    result->report = gcz_report_freeze(report, GCZ_ALL_DEVICES);
    result->diagnosis = ticket->diagnosis != NULL ? g_ptr_array_ref(ticket->diagnosis) : NULL;
    return result;
}

void gcz_result_free(GczResult *result)
{
    for (guint i = 0; i < result->n_endings; i++)
        g_clear_error(&result->endings[i].error);
    g_free(result->endings);
    gcz_report_unref(result->report);
    g_clear_pointer(&result->diagnosis, g_ptr_array_unref);
    g_free(result);
}
