#include "common/site_options.h"

#include "io/plot/figure.h"

#include <stdlib.h>
#include <string.h>

enum {
    OPTION_UNIT = 0x100,
    OPTION_CLIP,
    OPTION_LAYERS,
    OPTION_TERRAIN,
    OPTION_PLOT,
    OPTION_CRS,
    OPTION_LEVELS
};

static const struct argp_option OPTIONS[] = {
    {"output", 'o', "DIR", 0, "The folder to make", 0},
    {"unit", OPTION_UNIT, "UNIT", 0,
     "m, cm, mm, in or ft: the unit of a drawing, or of a file without a projection", 0},
    {"clip", OPTION_CLIP, "W,S,E,N", 0,
     "Keep only this box, in the first file's coordinates or in degrees", 0},
    {"layers", OPTION_LAYERS, "ROLE=LAYER,...", 0,
     "Give layers a role: walkable, obstacle, exit, spawn, stop or ignore. A name may hold * and ?",
     0},
    {"terrain", OPTION_TERRAIN, "DEM", 0, "A raster of heights, in any projection", 0},
    {"crs", OPTION_CRS, "CODE", 0, "The projection of files that state none, such as EPSG:25832",
     0},
    {"levels", OPTION_LEVELS, "WHICH", 0,
     "all or ground: the levels to take from OpenStreetMap; auto (the default) takes all on a "
     "small map",
     0},
    {"plot", OPTION_PLOT, "FILE", 0, "Draw the site, as .png, .svg or .pdf", 0},
    {0},
};

// A name without a role has that of the one before it, as in obstacle=walls,columns.
static void parse_layers(const struct argp_state *state, const char *value, SiteRequest *request)
{
    Words items = {0};
    words_split(value, &items, &request->pool);
    LayerRole role = LAYER_ROLE_COUNT;
    for (size_t i = 0; i < items.count; i++) {
        char *name = pool_copy(&request->pool, items.items[i]);
        if (strchr(name, '=') != NULL)
            role = tool_choose(state, "--layers", text_trim_in_place(strsep(&name, "=")),
                               LAYER_ROLE_NAMES);
        name = text_trim_in_place(name);
        if (role == LAYER_ROLE_COUNT || *name == '\0')
            argp_error(state, "--layers '%.60s' is not ROLE=LAYER, as in obstacle=A-WALL",
                       items.items[i]);
        LIST_PUSH(request->layers, (LayerChoice){role, name});
    }
    free((void *)items.items);
}

static void parse_clip(const struct argp_state *state, const char *value, SiteRequest *request)
{
    double sides[4] = {0};
    if (!tool_numbers(value, ',', sides, COUNT_OF(sides)) || sides[0] >= sides[2] ||
        sides[1] >= sides[3])
        argp_error(state,
                   "--clip '%.100s' is not west,south,east,north, with west below east and south "
                   "below north",
                   value);
    request->has_clip = true;
    request->clip = (Box){{sides[0], sides[1]}, {sides[2], sides[3]}};
}

static void check_together(const struct argp_state *state, SiteRequest *request)
{
    if (request->files.count == 0 && request->terrain != NULL) {
        LIST_PUSH(request->files, request->terrain);
        request->terrain = NULL;
    }
    if (request->files.count == 0)
        argp_error(state, "FILE is missing");
    if (request->folder == NULL || *request->folder == '\0')
        argp_error(state, "give the folder to make with -o DIR");
    PictureFormat format;
    Error error;
    if (request->plot != NULL && !picture_format(request->plot, &format, &error))
        argp_error(state, "--plot %s", error.message);
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    static const char *const LEVELS[] = {"auto", "all", "ground", NULL};
    SiteRequest *request = state->input;
    switch (key) {
    case 'o':
        request->folder = value;
        return 0;
    case OPTION_UNIT:
        request->unit =
            DRAWING_UNIT_METRES[tool_choose(state, "--unit", value, DRAWING_UNIT_NAMES)];
        return 0;
    case OPTION_CLIP:
        parse_clip(state, value, request);
        return 0;
    case OPTION_LAYERS:
        parse_layers(state, value, request);
        return 0;
    case OPTION_TERRAIN:
        request->terrain = value;
        return 0;
    case OPTION_CRS:
        request->crs = value;
        return 0;
    case OPTION_LEVELS:
        request->levels = tool_choose(state, "--levels", value, LEVELS);
        return 0;
    case OPTION_PLOT:
        request->plot = value;
        return 0;
    case ARGP_KEY_ARG:
        LIST_PUSH(request->files, value);
        return 0;
    case ARGP_KEY_END:
        check_together(state, request);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

CommonOptions site_options_parse(int argc, char **argv, SiteRequest *request)
{
    static const Syntax SYNTAX = {
        OPTIONS, parse_option, "FILE...",
        "Turns CAD drawings (DXF), OpenStreetMap extracts, GIS layers (GeoJSON, GeoPackage, "
        "shapefile), a 3D model (glTF, FBX, OBJ) and a raster "
        "of heights into a folder with a scenario that runs as it is.\v"
        "Examples:\n  crowdrun site town.osm.pbf -o town --plot town.png\n"
        "  crowdrun site square.glb -o square\n"
        "  crowdrun site hall.dxf --layers obstacle=A-WALL,exit=DOORS -o hall"};
    return tool_parse(&SYNTAX, argc, argv, request);
}
