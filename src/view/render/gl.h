// The few OpenGL chores that every part of the viewer shares. All need a current 3.3 context.
#ifndef THRONG_VIEW_RENDER_GL_H
#define THRONG_VIEW_RENDER_GL_H

#include "base/error.h"
#include "math/geometry/vec3.h"

#include <cglm/cglm.h>
#include <epoxy/gl.h>

// Each stage is the joined strings of its list, which ends with NULL.
MUST_USE bool gl_program(const char *const *vertex, const char *const *fragment, GLuint *program,
                         Error *error);
#define GLSL_PARTS(...) ((const char *const[]){"#version 330 core\n", __VA_ARGS__, NULL})
#define GLSL(...) #__VA_ARGS__ "\n"

// A vertex array, and the buffer of its vertices.
typedef struct {
    GLuint array, buffer;
} GlMesh;

// A vertex is floats alone; `widths` has how many each attribute takes, and ends with 0. Leaves
// the array bound.
GlMesh gl_mesh(const void *vertices, size_t bytes, const GLint *widths);
void gl_mesh_free(GlMesh *mesh);

// A place in a buffer, in the form that OpenGL takes it.
const void *gl_offset(uintptr_t bytes);

// Every draw goes through these three, whose calls the benchmark counts.
void gl_draw(GLenum mode, size_t vertices, uint32_t instances);
void gl_draw_indexed(size_t indices, uint32_t instances);
void gl_draw_run(size_t first, size_t count, uint32_t instances); // of 32-bit indices

// A multisampled picture to draw into, and its resolved copy. It holds sRGB values as they are.
typedef struct {
    int32_t width, height;
    GLuint drawn, resolved; // framebuffers
    GLuint buffers[3];
} RenderTarget;

// It needs target_free even after a failure.
MUST_USE bool target_create(RenderTarget *target, int32_t width, int32_t height, Error *error);
void target_free(RenderTarget *target);

// Binds it for drawing, and sets the viewport.
void target_bind(const RenderTarget *target);

// Copies the picture to a framebuffer of the same size; 0 is the window's.
void target_present(const RenderTarget *target, GLuint framebuffer);

// Three bytes a pixel, from the bottom row up.
void target_read(const RenderTarget *target, uint8_t *pixels);

#endif
