#pragma once

#include "../open_content.hpp"
#include "support/files.hpp"
#include "support/results.hpp"

#include <larder/assets.hpp>
#include <larder/builder.hpp>

namespace larder::test {

/// Runs each test on a content folder, and on its pack.
class EitherSource : public ::testing::TestWithParam<bool> {
protected:
    void mount(Assets& assets, const std::string& folder) const {
        if (GetParam()) {
            ASSERT_TRUE(succeeded(build_pack(folder, pack_.path())));
        }
        ASSERT_TRUE(succeeded(assets.mount(open_content(GetParam() ? pack_.path() : folder))));
    }

private:
    TempFolder pack_;
};

inline std::string source_name(const ::testing::TestParamInfo<bool>& packed) {
    return packed.param ? "packed" : "loose";
}

}  // namespace larder::test
