#pragma once

#include <string_view>

// Keys for tests alone: the first two test vectors of RFC 8032.
namespace larder::test {

constexpr std::string_view first_private_key =
    "larder-private-9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60";
constexpr std::string_view first_public_key =
    "larder-public-d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a";
constexpr std::string_view second_private_key =
    "larder-private-4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb";
constexpr std::string_view second_public_key =
    "larder-public-3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c";

}  // namespace larder::test
