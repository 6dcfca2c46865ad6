#include "view/render/gl.h"

enum { SAMPLES = 4 };

static void attach(GLuint program, GLenum scene, const char *const *parts, char *log, GLsizei size)
{
    GLsizei count = 0;
    while (parts[count] != NULL)
        count++;
    const GLuint shader = glCreateShader(scene);
    glShaderSource(shader, count, parts, NULL);
    glCompileShader(shader);
    if (log[0] == '\0')
        glGetShaderInfoLog(shader, size, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

bool gl_program(const char *const *vertex, const char *const *fragment, GLuint *program,
                Error *error)
{
    char log[1024] = "";
    *program = glCreateProgram();
    attach(*program, GL_VERTEX_SHADER, vertex, log, sizeof log);
    attach(*program, GL_FRAGMENT_SHADER, fragment, log, sizeof log);
    glLinkProgram(*program);
    GLint is_linked = 0;
    glGetProgramiv(*program, GL_LINK_STATUS, &is_linked);
    if (log[0] == '\0')
        glGetProgramInfoLog(*program, sizeof log, NULL, log);
    return is_linked ||
           FAIL(error, FAULT_UNAVAILABLE, "the OpenGL driver refuses a shader: %s", log);
}

const void *gl_offset(uintptr_t bytes)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
    return (const void *)bytes;
}

GlMesh gl_mesh(const void *vertices, size_t bytes, const GLint *widths)
{
    GlMesh mesh;
    glGenVertexArrays(1, &mesh.array);
    glGenBuffers(1, &mesh.buffer);
    glBindVertexArray(mesh.array);
    glBindBuffer(GL_ARRAY_BUFFER, mesh.buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, vertices, GL_STATIC_DRAW);
    GLsizei stride = 0;
    for (GLuint i = 0; widths[i] != 0; i++)
        stride += widths[i] * (GLsizei)sizeof(float);
    uintptr_t offset = 0;
    for (GLuint i = 0; widths[i] != 0; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, widths[i], GL_FLOAT, GL_FALSE, stride, gl_offset(offset));
        offset += (uintptr_t)widths[i] * sizeof(float);
    }
    return mesh;
}

void gl_mesh_free(GlMesh *mesh)
{
    glDeleteVertexArrays(1, &mesh->array);
    glDeleteBuffers(1, &mesh->buffer);
    *mesh = (GlMesh){0};
}

void gl_draw(GLenum mode, size_t vertices, uint32_t instances)
{
    glDrawArraysInstanced(mode, 0, (GLsizei)vertices, (GLsizei)instances);
}

void gl_draw_indexed(size_t indices, uint32_t instances)
{
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)indices, GL_UNSIGNED_SHORT, NULL,
                            (GLsizei)instances);
}

void gl_draw_run(size_t first, size_t count, uint32_t instances)
{
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)count, GL_UNSIGNED_INT,
                            gl_offset(first * sizeof(uint32_t)), (GLsizei)instances);
}

static void add_buffer(const RenderTarget *target, GLuint buffer, GLsizei samples, GLenum format,
                       GLenum attachment)
{
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, target->width,
                                     target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

bool target_create(RenderTarget *target, int32_t width, int32_t height, Error *error)
{
    *target = (RenderTarget){.width = width, .height = height};
    glGenFramebuffers(1, &target->drawn);
    glGenFramebuffers(1, &target->resolved);
    glGenRenderbuffers(3, target->buffers);
    glBindFramebuffer(GL_FRAMEBUFFER, target->resolved);
    add_buffer(target, target->buffers[0], 0, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    glBindFramebuffer(GL_FRAMEBUFFER, target->drawn);
    add_buffer(target, target->buffers[1], SAMPLES, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    add_buffer(target, target->buffers[2], SAMPLES, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
           FAIL(error, FAULT_UNAVAILABLE,
                "the OpenGL driver cannot make a picture of %dx%d; ask for a smaller --size", width,
                height);
}

void target_free(RenderTarget *target)
{
    if (target->drawn != 0) {
        glDeleteFramebuffers(1, &target->drawn);
        glDeleteFramebuffers(1, &target->resolved);
        glDeleteRenderbuffers(3, target->buffers);
    }
    *target = (RenderTarget){0};
}

void target_bind(const RenderTarget *target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target->drawn);
    glViewport(0, 0, target->width, target->height);
}

static void blit(const RenderTarget *target, GLuint from, GLuint to)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, target->width, target->height, 0, 0, target->width, target->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

// In two steps, since samples can only be resolved into a buffer of their own format.
void target_present(const RenderTarget *target, GLuint framebuffer)
{
    blit(target, target->drawn, target->resolved);
    blit(target, target->resolved, framebuffer);
}

void target_read(const RenderTarget *target, uint8_t *pixels)
{
    blit(target, target->drawn, target->resolved);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->resolved);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, target->width, target->height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
}
