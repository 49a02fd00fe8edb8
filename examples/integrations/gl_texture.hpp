// A loader of cooked pictures for OpenGL 3.3, to copy and adapt.
#pragma once

// A game would include its own loader of GL's functions here.
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

#include <larder/assets.hpp>
#include <larder/ktx2.hpp>

#include <optional>
#include <utility>

namespace example {

class GlTexture {
public:
    GlTexture(GLsizei width, GLsizei height, GLint levels) : width_(width), height_(height), levels_(levels) {
        glGenTextures(1, &name_);
    }
    GlTexture(GlTexture&& other) noexcept
        : name_(std::exchange(other.name_, 0)), width_(other.width_), height_(other.height_), levels_(other.levels_) {}
    ~GlTexture() { glDeleteTextures(1, &name_); }

    GLuint name() const { return name_; }
    GLsizei width() const { return width_; }
    GLsizei height() const { return height_; }
    GLint levels() const { return levels_; }

private:
    GLuint name_ = 0;
    GLsizei width_;
    GLsizei height_;
    GLint levels_;
};

/// Zero for a format that this loader does not know.
inline GLenum gl_format(larder::ktx2::Format format) {
    using enum larder::ktx2::Format;
    switch (format) {
        case rgba8:
            return GL_RGBA8;
        case rgba8_srgb:
            return GL_SRGB8_ALPHA8;
        case bc1:
            return GL_COMPRESSED_RGB_S3TC_DXT1_EXT;
        case bc1_srgb:
            return GL_COMPRESSED_SRGB_S3TC_DXT1_EXT;
        case bc3:
            return GL_COMPRESSED_RGBA_S3TC_DXT5_EXT;
        case bc3_srgb:
            return GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT;
    }
    return 0;
}

inline void upload_level(const larder::ktx2::Texture& picture, GLint number) {
    const larder::ktx2::Level& level = picture.levels[number];
    const GLenum format = gl_format(picture.format);
    const auto width = static_cast<GLsizei>(level.width), height = static_cast<GLsizei>(level.height);
    if (format == GL_RGBA8 || format == GL_SRGB8_ALPHA8) {
        glTexImage2D(GL_TEXTURE_2D, number, format, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, level.bytes.data());
    } else {
        const auto size = static_cast<GLsizei>(level.bytes.size());
        glCompressedTexImage2D(GL_TEXTURE_2D, number, format, width, height, 0, size, level.bytes.data());
    }
}

struct Upload {
    larder::ktx2::Texture picture;
    std::optional<GlTexture> texture{};
    GLint levels_done = 0;
};

/// On a worker. There is nothing to decode: the levels are views of the file.
inline larder::Result<Upload> read_picture(larder::DecodeContext& file) {
    larder::Result<larder::ktx2::Texture> picture = larder::ktx2::read(file.bytes());
    if (!picture) return picture.error();
    if (gl_format(picture->format) == 0 || picture->depth * picture->layers * picture->faces != 1) {
        return larder::Error{larder::ErrorCode::unsupported, "it is not a 2D texture of RGBA8, BC1 or BC3"};
    }
    return Upload{*std::move(picture)};
}

/// On the context's thread: as many levels as the frame has time for.
inline larder::Step<GlTexture> upload_picture(Upload& work, larder::FinishContext& frame) {
    const auto levels = static_cast<GLint>(work.picture.levels.size());
    if (!work.texture) work.texture.emplace(work.picture.width, work.picture.height, levels);
    glBindTexture(GL_TEXTURE_2D, work.texture->name());
    do {
        upload_level(work.picture, work.levels_done++);
    } while (work.levels_done < levels && frame.time_left().count() > 0);
    if (glGetError() != GL_NO_ERROR) return larder::Error{larder::ErrorCode::loader_failed, "OpenGL refuses it"};
    if (work.levels_done < levels) return larder::again;

    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, levels - 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    larder::free_on_worker(std::move(work.picture));
    return std::move(*work.texture);
}

}  // namespace example
