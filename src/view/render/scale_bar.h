// A scale bar and a north arrow, for a view of a whole city.
#ifndef THRONG_VIEW_RENDER_SCALE_BAR_H
#define THRONG_VIEW_RENDER_SCALE_BAR_H

#include "view/render/overlay.h"
#include "view/render/viewpoint.h"

// At the lower left, above the window's time bar. The scale is true across the middle of the
// picture, and north is +y.
void scale_bar_add(Overlay *overlay, const Viewpoint *viewpoint, const RenderTarget *target,
                   float letters);

#endif
