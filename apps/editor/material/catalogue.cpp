#include "editor/material/catalogue.h"

#include <lacquer/inspector.h>

#include <algorithm>
#include <ranges>

namespace lacquer::editor::nodes {
namespace {

namespace fs = std::filesystem;

std::string lowered(std::string text) {
  for (char& letter : text) letter = letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
  return text;
}

/// Lower is better. Nothing if a word is missing.
std::optional<int> rank(const Offer& offer, const std::string& query) {
  const std::string title = lowered(offer.title), description = ' ' + lowered(offer.type->description);
  int total = title == query ? -1 : 0;
  for (const auto part : std::views::split(query, ' ')) {
    const std::string_view word(part);
    const bool places[] = {title.starts_with(word), title.contains(word), offer.type->name.contains(word),
                           description.contains(' ' + std::string(word))};
    if (!std::ranges::contains(places, true)) return std::nullopt;
    total += std::ranges::find(places, true) - places;
  }
  return total;
}

std::vector<Offer> all_offers(const Catalogue& catalogue, const MaterialFile& file) {
  std::vector<Offer> offers;
  for (const auto& [name, type] : catalogue.types) {
    if (!has_room_for(file, name)) continue;
    offers.push_back({type, title_of(name)});
    if (name != "function/call") continue;
    for (const std::string& function : std::views::keys(catalogue.functions))
      if (function != file.function_name) offers.push_back({type, in_words(function), function});
  }
  return offers;
}

}  // namespace

Catalogue Catalogue::read(const MaterialLibrary& materials, const fs::path& folder) {
  Catalogue catalogue;
  const auto types = materials.node_types(folder.string()).or_else([&](const Diagnostic& error) {
    catalogue.error = error;
    return materials.node_types();
  });
  for (const NodeTypeRef& type : types.value_or(std::vector<NodeTypeRef>())) catalogue.types[type->name] = type;

  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    if (lowered(entry->path().extension().string()) != ".material_function") continue;
    const Result<MaterialFile> file = read_material_file(entry->path().string());
    if (file && file->kind == MaterialFile::Kind::function) catalogue.functions[file->function_name] = entry->path();
  }
  return catalogue;
}

const NodeType* Catalogue::type(const std::string& name) const {
  const auto found = types.find(name);
  return found == types.end() ? nullptr : found->second.get();
}

const Pin* pin_named(const std::vector<Pin>& pins, std::string_view name) {
  const auto found = std::ranges::find(pins, name, &Pin::name);
  return found == pins.end() ? nullptr : &*found;
}

std::string in_words(std::string_view name) {
  constexpr std::string_view initials[] = {"UV", "UVW", "RGB", "sRGB", "HSV", "FBM", "AO", "IOR", "LOD", "2D", "3D"};
  const auto alike = [](char a, char b) { return (a | ' ') == (b | ' '); };
  std::string words = imgui::label_of(name);
  for (const auto word : std::views::split(words, ' '))
    for (const std::string_view spelling : initials)
      if (std::ranges::equal(word, spelling, alike)) std::ranges::copy(spelling, word.begin());
  return words;
}

std::string_view category_of(std::string_view type) { return type.substr(0, type.find('/')); }

std::string title_of(std::string_view type) {
  const std::string name = in_words(type.substr(type.find('/') + 1));
  if (type == "color/constant") return "Color";
  return category_of(type) == "param" ? name + " parameter" : name;
}

std::vector<Offer> search(const Catalogue& catalogue, const MaterialFile& file, std::string_view query) {
  const std::string words = lowered(std::string(query));
  std::multimap<int, Offer> ranked;
  for (Offer& offer : all_offers(catalogue, file))
    if (const std::optional<int> place = rank(offer, words)) ranked.emplace(*place, std::move(offer));
  return std::views::values(ranked) | std::ranges::to<std::vector>();
}

bool has_room_for(const MaterialFile& file, std::string_view type) {
  const auto has = [&](std::string_view start) {
    return std::ranges::any_of(file.graph.nodes, [&](const auto& node) { return node.type.starts_with(start); });
  };
  const bool is_function = file.kind == MaterialFile::Kind::function;
  if (type == "function/input_point" || type == "function/output_point") return is_function && !has(type);
  return category_of(type) != "output" || (!is_function && !has("output/"));
}

}  // namespace lacquer::editor::nodes
