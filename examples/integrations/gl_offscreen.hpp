// What a game's window and renderer would give: a GL context, and a way to draw a sprite.
#pragma once

#include "gl_texture.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <vector>

namespace example {

/// A context that draws into memory, and needs no display.
class Offscreen {
public:
    Offscreen(EGLint width, EGLint height) : width_(width), height_(height) {
        const EGLint wanted[] = {
            EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_RED_SIZE, 8, EGL_NONE};
        const EGLint size[] = {EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE};
        const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
        EGLConfig configs[64] = {};
        EGLint count = 0;
        if (!eglInitialize(display_, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API) ||
            !eglChooseConfig(display_, wanted, configs, 64, &count) || count == 0) {
            return;
        }
        // The configurations with the most bits come first.
        EGLSurface surface = eglCreatePbufferSurface(display_, configs[count - 1], size);
        EGLContext context = eglCreateContext(display_, configs[count - 1], EGL_NO_CONTEXT, version);
        ready_ = context != EGL_NO_CONTEXT && eglMakeCurrent(display_, surface, surface, context);
        if (ready_) set_up_drawing();
    }
    Offscreen(const Offscreen&) = delete;
    Offscreen& operator=(const Offscreen&) = delete;
    ~Offscreen() {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglTerminate(display_);
    }

    explicit operator bool() const { return ready_; }

    static void draw(const GlTexture& texture, GLint left, GLint top, GLsizei width, GLsizei height) {
        glBindTexture(GL_TEXTURE_2D, texture.name());
        glViewport(left, top, width, height);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }

    /// RGB, from the top.
    std::vector<unsigned char> pixels() const {
        std::vector<unsigned char> rgb(std::size_t{3} * width_ * height_);
        glPixelStorei(GL_PACK_ALIGNMENT, 1);
        glReadPixels(0, 0, width_, height_, GL_RGB, GL_UNSIGNED_BYTE, rgb.data());
        return rgb;
    }

private:
    static void attach(GLuint program, GLenum stage, const char* source) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }

    static void set_up_drawing() {
        const GLuint program = glCreateProgram();
        attach(program, GL_VERTEX_SHADER, R"(#version 330
            out vec2 place;
            void main() {
                place = vec2(gl_VertexID % 2, gl_VertexID / 2);
                gl_Position = vec4(place * 2 - 1, 0, 1);
            })");
        attach(program, GL_FRAGMENT_SHADER, R"(#version 330
            uniform sampler2D picture;
            in vec2 place;
            out vec4 colour;
            void main() { colour = texture(picture, place); })");
        glLinkProgram(program);
        glUseProgram(program);
        GLuint no_vertices = 0;
        glGenVertexArrays(1, &no_vertices);
        glBindVertexArray(no_vertices);
        glEnable(GL_BLEND);
        glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        glClearColor(0.16F, 0.18F, 0.22F, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }

    EGLDisplay display_ = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
    EGLint width_;
    EGLint height_;
    bool ready_ = false;
};

}  // namespace example
