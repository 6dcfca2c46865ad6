#include "view/characters/cast.h"

#include "base/choice.h"
#include "base/suggest.h"
#include "engine/sim/appearance_columns.h"
#include "io/table/file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { CAST_NAME, CAST_FILE, CAST_CLIPS, CAST_ACTIONS, CAST_SEX, CAST_AGE, CAST_FIELD_COUNT };

static const Field CAST_FIELDS[] = {
    [CAST_NAME] = {"character", .is_words = true, .is_required = true},
    [CAST_FILE] = {"file", .is_words = true, .is_required = true},
    [CAST_CLIPS] = {"clips", .is_words = true},
    [CAST_ACTIONS] = {"actions", .is_words = true},
    [CAST_SEX] = {"sex", .is_words = true},
    [CAST_AGE] = {"age", .is_words = true}};

static const Field ACTION_FIELDS[] = {{"action", .is_words = true, .is_required = true},
                                      {"clip", .is_words = true, .is_required = true}};

typedef struct {
    CharacterCast *cast;
    const char *const *actions;
    Table table;
    FieldValues fields[CAST_FIELD_COUNT];
    Text *notes;
    Error *error;
} CastReader;

// Where a character's clips come from.
typedef struct {
    CastFile file;
    Rig rig;
} ClipSource;

static bool read_fields(const CastReader *reader, const char *path, Table *table,
                        const Field *fields, size_t count, FieldValues *values)
{
    Text text = {0};
    const bool ok =
        table_file_read(path, NULL, MEBIBYTE, &text, reader->error) &&
        table_parse(table, path, text_string(&text), (TableOptions){0}, reader->error) &&
        fields_read(table, fields, count, values, &reader->cast->pool, reader->notes,
                    reader->error);
    text_free(&text);
    return ok;
}

// NULL for a blank cell.
static const char *path_in(const CastReader *reader, size_t row, size_t field)
{
    const char *cell = field_words(&reader->fields[field], row);
    return table_is_missing(cell)
               ? NULL
               : pool_adopt(&reader->cast->pool, path_beside(reader->table.name, cell));
}

// A file is read once, however many characters share it.
static bool open_model(const CastReader *reader, const char *path, CastFile *file)
{
    CharacterCast *cast = reader->cast;
    for (size_t i = 0; i < cast->files.count; i++) {
        *file = cast->files.items[i];
        if (strcmp(file->path, path) == 0)
            return true;
    }
    *file = (CastFile){path, POOL_NEW(&cast->pool, Asset, 1)};
    if (!asset_read(path, ASSET_Y_UP, file->asset, reader->notes, reader->error))
        return false;
    LIST_PUSH(cast->files, *file);
    return file->asset->node_count <= MAX_CHARACTER_NODES ||
           FAIL(reader->error, FAULT_DATA, "%s has more than %d nodes; export one character alone",
                path, MAX_CHARACTER_NODES);
}

static bool check_body(CastFile file, Error *error)
{
    size_t triangles = 0;
    bool has_skin = false;
    for (uint32_t i = 0; i < file.asset->part_count; i++) {
        const AssetMesh *mesh = &file.asset->meshes[file.asset->parts[i].mesh];
        triangles += mesh->triangle_count;
        has_skin |= mesh->joint_count > 0 && mesh->triangle_count > 0;
    }
    if (!has_skin)
        return FAIL(error, FAULT_DATA,
                    "%s is not rigged: no mesh in it has a skin; bind it to a skeleton, and export "
                    "it with its skin weights",
                    file.path);
    return triangles <= MAX_CHARACTER_TRIANGLES ||
           FAIL(error, FAULT_DATA, "%s has %zu triangles, and a character may have %d; simplify it",
                file.path, triangles, MAX_CHARACTER_TRIANGLES);
}

// Blender puts the armature's name and a bar before a clip's, and libraries put _Loop after it.
static const AssetClip *clip_named(const Asset *asset, const char *name)
{
    const AssetClip *loose = NULL;
    const size_t length = strlen(name);
    for (const AssetClip *clip = asset->clips; clip < asset->clips + asset->clip_count; clip++) {
        if (text_same_name(clip->name, name))
            return clip;
        const char *own =
            strrchr(clip->name, '|') != NULL ? strrchr(clip->name, '|') + 1 : clip->name;
        if (loose == NULL && strncasecmp(own, name, length) == 0 &&
            (own[length] == '\0' || strcasecmp(own + length, "_loop") == 0))
            loose = clip;
    }
    return loose;
}

static bool refuse_clip(CastFile file, const char *name, Error *error)
{
    const Asset *asset = file.asset;
    Suggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < asset->clip_count; i++)
        suggestion_offer(&suggestion, asset->clips[i].name);
    error_set(error, FAULT_DATA, "%s has no clip '%.60s'; ", file.path, name);
    if (suggestion.best != NULL)
        error_append(error, "did you mean '%.60s'?", suggestion.best);
    else if (asset->clip_count == 0)
        error_append(error, "it has none, so name a file of them in the cast's column clips");
    for (uint32_t i = 0; suggestion.best == NULL && i < asset->clip_count && i < 60; i++)
        error_append(error, "%s%.40s", i == 0 ? "it has " : ", ", asset->clips[i].name);
    return false;
}

// Returns whether the trace has any use for it.
static bool assign(const CastReader *reader, RiggedCharacter *character, const ClipSource *source,
                   const char *action, const AssetClip *clip)
{
    const bool is_walk = text_same_name(action, "walk");
    const RigClip **place = NULL;
    for (size_t i = 0; reader->actions[i] != NULL; i++)
        place = text_same_name(reader->actions[i], action) ? &character->clips[i] : place;
    if (is_walk || text_same_name(action, "idle"))
        place = is_walk ? &character->walk : &character->idle;
    if (place != NULL && clip != NULL) {
        RigClip *made = POOL_NEW(&reader->cast->pool, RigClip, 1);
        *made = clip_retarget(source->file.asset, clip, &source->rig, &character->rig, is_walk,
                              &reader->cast->pool);
        *place = made;
    }
    return place != NULL;
}

// A file's only clip is its walk, if it has no other use and takes steps.
static void assign_by_name(const CastReader *reader, RiggedCharacter *character,
                           const ClipSource *source)
{
    const Asset *asset = source->file.asset;
    assign(reader, character, source, "walk", clip_named(asset, "walk"));
    assign(reader, character, source, "idle", clip_named(asset, "idle"));
    bool is_used = character->walk != NULL || character->idle != NULL;
    for (size_t i = 0; reader->actions[i] != NULL; i++) {
        assign(reader, character, source, reader->actions[i],
               clip_named(asset, reader->actions[i]));
        is_used |= character->clips[i] != NULL;
    }
    if (!is_used && asset->clip_count == 1) {
        assign(reader, character, source, "walk", asset->clips);
        if (character->walk != NULL && character->walk->stride == 0)
            character->walk = NULL;
    }
}

static void note_once(Text *notes, const char *line)
{
    if (strstr(text_string(notes), line) == NULL)
        text_print(notes, "%s", line);
}

// One table may serve several models' traces, so only an action that looks mistyped is noted.
static void note_unknown_action(const CastReader *reader, const char *path, const char *action)
{
    Suggestion suggestion = {.typed = action};
    suggestion_offer(&suggestion, "walk");
    suggestion_offer(&suggestion, "idle");
    for (size_t i = 0; reader->actions[i] != NULL; i++)
        suggestion_offer(&suggestion, reader->actions[i]);
    if (suggestion.best != NULL &&
        strncasecmp(suggestion.best, action, 1) == 0) // not talk for walk
        note_once(reader->notes,
                  pool_print(&reader->cast->pool,
                             "%s: the trace has no action '%.60s'; did you mean '%.60s'?\n", path,
                             action, suggestion.best));
}

static bool assign_by_table(const CastReader *reader, RiggedCharacter *character,
                            const ClipSource *source, const char *path)
{
    Table table = {0};
    FieldValues fields[COUNT_OF(ACTION_FIELDS)];
    bool ok = read_fields(reader, path, &table, ACTION_FIELDS, COUNT_OF(fields), fields);
    for (size_t row = 0; ok && row < table_rows(&table); row++) {
        const char *action = field_words(&fields[0], row);
        const char *name = field_words(&fields[1], row);
        const AssetClip *clip = name[0] != '\0' ? clip_named(source->file.asset, name) : NULL;
        for (size_t earlier = 0; ok && earlier < row; earlier++) {
            if (text_same_name(field_words(&fields[0], earlier), action))
                ok = FAIL(reader->error, FAULT_DATA, "'%.60s' has two rows; keep one", action);
        }
        if (!ok)
            ok = table_fail_at(&table, row, fields[0].column, reader->error);
        else if (clip == NULL && name[0] != '\0')
            ok = refuse_clip(source->file, name, reader->error) ||
                 table_fail_at(&table, row, fields[1].column, reader->error);
        else if (!assign(reader, character, source, action, clip))
            note_unknown_action(reader, path, action);
    }
    table_free(&table);
    return ok;
}

static bool find_rig(const CastReader *reader, ClipSource *source)
{
    return rig_create(&source->rig, source->file.asset, reader->error) ||
           FAIL_AT(reader->error, "%s", source->file.path);
}

static bool fail_in(const CastReader *reader, size_t row, size_t field)
{
    return table_fail_at(&reader->table, row, reader->fields[field].column, reader->error);
}

static bool read_clips(const CastReader *reader, size_t row, ClipSource source)
{
    RiggedCharacter *character = &reader->cast->characters[row];
    const char *clips = path_in(reader, row, CAST_CLIPS);
    if (clips != NULL && (!open_model(reader, clips, &source.file) || !find_rig(reader, &source) ||
                          (source.file.asset->clip_count == 0 &&
                           !FAIL(reader->error, FAULT_DATA,
                                 "%s has no clips; export it with its animations", clips))))
        return fail_in(reader, row, CAST_CLIPS);
    const size_t action_count = choice_count(reader->actions);
    character->clips = POOL_NEW(&reader->cast->pool, const RigClip *, action_count + 1);
    const char *actions = path_in(reader, row, CAST_ACTIONS);
    if (actions == NULL)
        assign_by_name(reader, character, &source);
    else if (!assign_by_table(reader, character, &source, actions))
        return false;
    if (character->walk != NULL && character->walk->stride == 0)
        text_print(reader->notes,
                   "the walk of '%.60s' takes no steps forward, so it moves the upper body only\n",
                   character->name);
    return true;
}

static bool read_character(const CastReader *reader, size_t row)
{
    CharacterCast *cast = reader->cast;
    RiggedCharacter *character = &cast->characters[row];
    character->name = pool_copy(&cast->pool, field_words(&reader->fields[CAST_NAME], row));
    if (character->name[0] == '\0')
        return FAIL(reader->error, FAULT_DATA, "it is blank; give the character a name") ||
               fail_in(reader, row, CAST_NAME);
    for (size_t earlier = 0; earlier < row; earlier++) {
        if (text_same_name(cast->characters[earlier].name, character->name))
            return FAIL(reader->error, FAULT_DATA, "'%.60s' has two rows; rename one",
                        character->name) ||
                   fail_in(reader, row, CAST_NAME);
    }
    const char *path = path_in(reader, row, CAST_FILE);
    ClipSource source;
    if (path == NULL)
        return FAIL(reader->error, FAULT_DATA, "it is blank; name the character's model") ||
               fail_in(reader, row, CAST_FILE);
    if (!open_model(reader, path, &source.file) || !check_body(source.file, reader->error) ||
        !find_rig(reader, &source))
        return fail_in(reader, row, CAST_FILE);
    character->rig = source.rig;
    character->mesh = textured_mesh_of(path, source.file.asset, &source.rig.to_body, &cast->pool);
    character->skin = skin_of(&character->mesh, &character->rig, &cast->pool);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        character->soles[side] = sole_of(&character->mesh, character->skin, &character->rig, side);
    return read_clips(reader, row, source);
}

static bool read_characters(const CastReader *reader)
{
    CharacterCast *cast = reader->cast;
    const size_t count = table_rows(&reader->table);
    if (count == 0 || count > MAX_CAST_SIZE)
        return FAIL(reader->error, FAULT_DATA, "%s has %zu characters; give it from 1 to %d",
                    reader->table.name, count, MAX_CAST_SIZE);
    const double *sexes = appearance_read_sexes(&reader->table, &reader->fields[CAST_SEX],
                                                &cast->pool, reader->notes);
    const double *ages =
        appearance_read_ages(&reader->table, &reader->fields[CAST_AGE], &cast->pool, reader->notes);
    cast->characters = POOL_NEW(&cast->pool, RiggedCharacter, count);
    for (size_t row = 0; row < count; row++) {
        cast->characters[row].sex = sexes != NULL ? sexes[row] : NAN;
        cast->characters[row].age = ages != NULL ? ages[row] : NAN;
        if (!read_character(reader, row))
            return false;
    }
    cast->count = (uint32_t)count;
    return true;
}

bool character_cast_read(CharacterCast *cast, const char *path, const char *const *actions,
                         Text *notes, Error *error)
{
    *cast = (CharacterCast){0};
    if (asset_has_extension(path))
        return FAIL(error, FAULT_DATA,
                    "%s is a model, but a cast is a table; name the model in one with the columns "
                    "character and file",
                    path);
    CastReader reader = {cast, actions, .notes = notes, .error = error};
    const bool ok =
        read_fields(&reader, path, &reader.table, CAST_FIELDS, CAST_FIELD_COUNT, reader.fields) &&
        read_characters(&reader);
    table_free(&reader.table);
    return ok;
}

void character_cast_free(CharacterCast *cast)
{
    for (size_t i = 0; i < cast->files.count; i++)
        asset_free(cast->files.items[i].asset);
    free(cast->files.items);
    pool_free(&cast->pool);
    *cast = (CharacterCast){0};
}
