#pragma once

#include <fmt/base.h>

#include <nlohmann/json.hpp>

namespace lacquer::cli {

using Json = nlohmann::ordered_json;

/// File names and comments need not be UTF-8; what is not becomes U+FFFD.
inline void print(const Json& json) { fmt::println("{}", json.dump(2, ' ', false, Json::error_handler_t::replace)); }

}  // namespace lacquer::cli
