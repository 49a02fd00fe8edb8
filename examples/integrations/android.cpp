// Mounts the pack that Gradle put in the app's `assets/content`.
#include <larder/integrations/android.hpp>
#include <larder/larder.hpp>

larder::Result<void> mount_content(larder::Assets& assets, AAssetManager* manager) {
    const larder::PackOptions in_apk{.open_file = larder::android::open_from_assets(manager)};
    const auto mounted = assets.mount(larder::open_pack("content", in_apk));
    return mounted ? larder::Result<void>{} : mounted.error();
}
