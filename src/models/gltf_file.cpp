#include "models/gltf_file.h"

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "base/files.h"
#include "base/text.h"

namespace lacquer::models {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t max_file_bytes = std::size_t{1} << 30;
/// Each takes far more room when it has been read than in the text.
constexpr std::ptrdiff_t max_json_values = 1 << 22;

constexpr std::size_t glb_header_bytes = 12, chunk_header_bytes = 8;

std::uint32_t word_at(std::string_view bytes, std::size_t at) {
  std::uint32_t word = 0;
  for (int byte = 3; byte >= 0; --byte) word = word << 8 | static_cast<unsigned char>(bytes[at + byte]);
  return word;
}

void append_word(std::string& bytes, std::size_t word) {
  for (int byte = 0; byte < 4; ++byte) bytes += static_cast<char>(word >> 8 * byte);
}

[[noreturn]] void refuse_version(const std::string& path) {
  fail_in(Code::unsupported, path, "the file is not of glTF version 2", "export it again as glTF 2.0");
}

/// Gives the JSON, and puts the data in `binary`.
std::string unpack_glb(std::string_view bytes, const std::string& path, std::string& binary) {
  if (bytes.size() >= glb_header_bytes && word_at(bytes, 4) != 2) refuse_version(path);
  if (bytes.size() < glb_header_bytes || word_at(bytes, 8) > bytes.size())
    fail_in(Code::syntax, path, "the file is cut short");
  bytes = bytes.substr(0, word_at(bytes, 8));
  std::string json;
  for (std::size_t at = glb_header_bytes; at + chunk_header_bytes <= bytes.size();) {
    const std::string_view chunk = bytes.substr(at + chunk_header_bytes, word_at(bytes, at));
    if (chunk.size() < word_at(bytes, at)) fail_in(Code::syntax, path, "the file is cut short");
    if (bytes.substr(at + 4, 4) == "JSON") json = chunk.substr(0, chunk.find_last_not_of('\0') + 1);
    if (bytes.substr(at + 4, 4) == "BIN\0"sv) binary = chunk;
    at += chunk_header_bytes + chunk.size();
  }
  return json;
}

Field read_document(const std::string& path, std::string& binary) {
  std::string text = read_file(path, max_file_bytes);
  if (text.starts_with("glTF")) text = unpack_glb(text, path, binary);
  const SourceRef source = make_source(path, std::move(text), /*on_disk=*/true, max_file_bytes);
  if (!trim(source->text).starts_with('{'))
    fail_in(Code::unsupported, path, source->text.empty() ? "the file is empty" : "the file is not a glTF model",
            "models may be .gltf or .glb");
  if (std::ranges::count(source->text, ',') > max_json_values)
    fail_in(Code::limit, path, fmt::format("a model's JSON can have {} values", max_json_values));
  return parse_json(source);
}

std::string decode_percents(std::string_view uri) {
  std::string text;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    const std::string_view digits = uri.substr(at + 1, 2);
    unsigned char byte = 0;
    const bool escaped = uri[at] == '%' && digits.size() == 2 &&
                         std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end();
    text += escaped ? static_cast<char>(byte) : uri[at] == '\\' ? '/' : uri[at];
    if (escaped) at += 2;
  }
  return text;
}

}  // namespace

GltfFile::GltfFile(const std::string& path) : root_(read_document(path, binary_)) {
  const std::optional<Field> asset = root_.find("asset");
  if (!asset || !asset->has("version") || !asset->at("version").text().starts_with('2')) refuse_version(path);
  for (const char* key : {"scenes", "nodes", "meshes", "accessors", "bufferViews", "buffers", "materials", "textures",
                          "samplers", "images"})
    lists_[key] = items_of(root_, key);
}

std::span<const Field> GltfFile::list(std::string_view key) const { return lists_.at(key); }

const Field& GltfFile::item(std::string_view key, const Field& index) const {
  const std::span<const Field> all = list(key);
  if (index.whole() >= all.size())
    fail(Code::bad_value, index.where(),
         fmt::format("'{}' has {} items, and none numbered {}", key, all.size(), index.whole()));
  return all[index.whole()];
}

std::optional<std::string> GltfFile::file_of(const Field& holder) const {
  const std::optional<Field> uri = holder.find("uri");
  if (!uri || uri->string().starts_with("data:")) return std::nullopt;
  const std::string name = decode_percents(uri->string());
  if (name.empty() || name.contains('\0') || name.contains("://")) uri->refuse("the path of a file, or a data URI");
  return (std::filesystem::path(path()).parent_path() / name).string();
}

std::string pack_glb(std::string json, std::string_view binary) {
  const auto padded = [](std::size_t size) { return (size + 3) / 4 * 4; };
  json.resize(padded(json.size()), ' ');
  const std::size_t total = glb_header_bytes + 2 * chunk_header_bytes + json.size() + padded(binary.size());
  std::string bytes = "glTF";
  bytes.reserve(total);
  for (const std::size_t word : {std::size_t{2}, total, json.size()}) append_word(bytes, word);
  bytes.append("JSON").append(json);
  append_word(bytes, padded(binary.size()));
  bytes.append("BIN\0"sv).append(binary).resize(total);
  return bytes;
}

std::vector<Field> items_of(const Field& object, std::string_view key) {
  const std::optional<Field> array = object.find(key);
  return array ? array->items() : std::vector<Field>();
}

std::uint64_t whole_or(const Field& object, std::string_view key, std::uint64_t otherwise) {
  const std::optional<Field> field = object.find(key);
  return field ? field->whole(UINT32_MAX) : otherwise;
}

}  // namespace lacquer::models
