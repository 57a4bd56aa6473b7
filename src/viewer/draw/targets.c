/* The framebuffers. The scene is always drawn off screen, so a window and a screenshot get the same picture. */
#include "viewer/draw/graphics.h"

#include "cli/arguments.h"

/* OpenGL 3.3 promises this many. */
#define SAMPLES 4

void targets_create(target_set *made) {
    *made = (target_set){0};
    glGenTextures(1, &made->shadow_depth);
    glActiveTexture(GL_TEXTURE0 + SHADOW_UNIT);
    glBindTexture(GL_TEXTURE_2D, made->shadow_depth);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, SHADOW_SIDE, SHADOW_SIDE, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                 NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &made->shadow);
    glBindFramebuffer(GL_FRAMEBUFFER, made->shadow);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, made->shadow_depth, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glGenFramebuffers(1, &made->multisampled);
    glGenFramebuffers(1, &made->resolved);
    glGenRenderbuffers(1, &made->resolved_colour);
    glGenRenderbuffers(1, &made->multisampled_colour);
    glGenRenderbuffers(1, &made->multisampled_depth);
}

static void attach(GLuint storage, GLenum attachment, GLsizei samples, int width, int height) {
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorageMultisample(
        GL_RENDERBUFFER, samples, attachment == GL_COLOR_ATTACHMENT0 ? GL_RGBA8 : GL_DEPTH24_STENCIL8, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
}

ng_status targets_resize(target_set *self, int width, int height, ng_error *error) {
    if (width == self->width && height == self->height) return NG_OK;
    glBindFramebuffer(GL_FRAMEBUFFER, self->resolved);
    attach(self->resolved_colour, GL_COLOR_ATTACHMENT0, 0, width, height);
    glBindFramebuffer(GL_FRAMEBUFFER, self->multisampled);
    attach(self->multisampled_colour, GL_COLOR_ATTACHMENT0, SAMPLES, width, height);
    attach(self->multisampled_depth, GL_DEPTH_STENCIL_ATTACHMENT, SAMPLES, width, height);
    if (glGetError() != GL_NO_ERROR || glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return REFUSE(error, "OpenGL cannot draw a picture of %d x %d pixels; use a smaller --size", width, height);
    self->width = width;
    self->height = height;
    return NG_OK;
}
