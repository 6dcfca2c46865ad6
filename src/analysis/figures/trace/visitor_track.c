#include "analysis/figures/trace/visitor_track.h"

#include "engine/sim/visitor_path.h"

#include <stdlib.h>

enum { POINTS_ACROSS = 500 };

static const double LONGEST_JITTER = 0.25; // m

VisitorTrack visitor_track_start(const TraceContext *context)
{
    const Box box = context->extent;
    return (VisitorTrack){.spacing =
                              fmax(box.high.x - box.low.x, box.high.y - box.low.y) / POINTS_ACROSS,
                          .fps = context->header->fps,
                          .last = {NAN, NAN}};
}

static double metres_between(Point a, Point b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

void visitor_track_take(VisitorTrack *track, const BuilderFrame *current)
{
    const Point at = current->visitor;
    const Point last = track->last;
    track->last = at;
    if (isnan(at.x))
        return;
    if (isnan(last.x)) {
        LIST_PUSH(track->points, (VisitorTrackPoint){at, WAY_BEGINS});
    } else if (metres_between(at, last) > fmax(LONGEST_JITTER, VISITOR_FASTEST_WALK / track->fps)) {
        LIST_PUSH(track->points, (VisitorTrackPoint){last, WAY_WALKED});
        LIST_PUSH(track->points, (VisitorTrackPoint){at, WAY_TELEPORTED});
    } else if (metres_between(at, track->points.items[track->points.count - 1].at) >
               track->spacing) {
        LIST_PUSH(track->points, (VisitorTrackPoint){at, WAY_WALKED});
    }
}

void visitor_track_draw(const VisitorTrack *track, size_t colour, Figure *figure, Panel *map)
{
    bool has_teleports = false;
    for (size_t i = 0; i < track->points.count; i++) {
        const VisitorTrackPoint *to = &track->points.items[i];
        if (to->way == WAY_BEGINS)
            panel_add(map, MARK_BOLD_DOTS, colour, (MarkPosition){.x = to->at.x, .y = to->at.y});
        else
            panel_add(map, to->way == WAY_WALKED ? MARK_BOLD_PATHS : MARK_DASHES, colour,
                      (MarkPosition){to[-1].at.x, to[-1].at.y, to->at.x, to->at.y});
        has_teleports |= to->way == WAY_TELEPORTED;
    }
    if (track->points.count > 0)
        figure_add_legend(figure, MARK_BOLD_DOTS, colour, "Visitor's start");
    if (track->points.count > 1)
        figure_add_legend(figure, MARK_BOLD_PATHS, colour, "Visitor");
    if (has_teleports)
        figure_add_legend(figure, MARK_DASHES, colour, "Teleport");
}

void visitor_track_free(VisitorTrack *track)
{
    free(track->points.items);
}
