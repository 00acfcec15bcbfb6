#include <lacquer/ui.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "ui/limits.h"
#include "ui/scene.h"

namespace lacquer::ui {
namespace {

struct Cue {
  double time;
  Field change;
  bool may_morph;
};

void check_version(const Field& file) {
  const auto version = file.find("version");
  if (!version)
    fail(Code::bad_value, Location(file.where().source, file.where().offset, 1), "'version' is missing",
         fmt::format(R"(a UI file starts with "version": {})", format_version));
  if (version->number(0, 1e9) != format_version)
    fail(Code::unsupported, version->where(),
         fmt::format("this Lacquer reads only version {} of UI files", format_version));
}

/// In the order of time, and then as written.
std::vector<Cue> read_timeline(const Field& file) {
  std::vector<Cue> cues;
  if (const auto timeline = file.find("timeline"))
    for (const Field& change : timeline->items()) {
      const auto style = change.find("style");
      cues.push_back({change.at("at").number(0, max_seconds), change, style && style->find("morphFilter")});
    }
  std::ranges::stable_sort(cues, {}, &Cue::time);
  return cues;
}

Header read_header(const Field& file, const std::vector<Cue>& cues) {
  Header header;
  if (const auto title = file.find("title")) header.title = title->text();
  if (const auto size = file.find("size")) {
    const std::vector<double> sides = size->numbers(2, 1, max_side);
    header.size = Size(std::lround(sides[0]), std::lround(sides[1]));
  }
  if (const auto scale = file.find("scale")) header.scale = scale->number(1 / max_scale, max_scale);
  if (!cues.empty()) header.duration = cues.back().time + 1;
  if (const auto duration = file.find("duration")) header.duration = duration->number(0.001, max_seconds);
  if (const auto blend = file.find("blend")) header.blend_space = ColorSpace(blend->one_of({"linear", "srgb"}));
  return header;
}

FilterRegistry read_filters(const Field& file, const Library& library) {
  FilterRegistry registry(library);
  if (const auto filters = file.find("filters"))
    for (const Field& item : filters->items()) {
      const Result<FilterRef> added = registry.add(item.path());
      // A fault inside the shader keeps its own place.
      if (!added && added.error().line == 0)
        fail(added.error().code, item.where(), fmt::format("{}: {}", item.string(), added.error().message),
             added.error().hint);
      unwrap(added);
    }
  return registry;
}

Fonts read_fonts(const Field& file) {
  Fonts fonts;
  if (const auto named = file.find("fonts"))
    for (const Field& member : named->members()) fonts.add(member.key(), member.path(), member.where());
  return fonts;
}

}  // namespace

struct Document::State {
  static std::unique_ptr<State> read(const SourceRef& source, const DocumentDesc& desc) {
    const Field file = parse_json(source);
    check_version(file);
    file.allow_only({"version", "title", "size", "scale", "duration", "blend", "filters", "fonts", "root", "timeline"});
    std::vector<Cue> cues = read_timeline(file);
    const Header header = read_header(file, cues);
    const FilterRegistry filters = read_filters(file, desc.library);
    const Fonts fonts = read_fonts(file);
    const auto make_scene = [&] { return Scene(filters, fonts, desc.live, file.at("root"), header.size); };
    if (!cues.empty()) {
      Scene rehearsal = make_scene();
      for (const Cue& cue : cues) rehearsal.change(cue.change);
    }
    return std::make_unique<State>(header, std::move(cues), make_scene());
  }

  void play_to(double end, const std::function<Result<>(double)>& draw) {
    if (!(end >= time)) fail(Code::bad_value, {}, fmt::format("time cannot go back, from {} s to {} s", time, end));
    time = end;
    while (next < cues.size() && cues[next].time <= end) {
      const double now = cues[next].time;
      const auto due = std::ranges::equal_range(cues, now, {}, &Cue::time);
      unwrap(draw && std::ranges::any_of(due, &Cue::may_morph) ? draw(now) : scene.tree.advance(now));
      next += due.size();
      for (const Cue& cue : due) scene.change(cue.change);
      unwrap(scene.tree.advance(now));
    }
  }

  Reply receive(const Field& line) {
    line.allow_only({"measure", "locate", "changes", "quit"});
    std::vector<std::string> parts;
    if (const auto nodes = line.find("measure")) {
      for (const Field& node : nodes->items()) {
        const LayerRect box = scene.measure(node);
        parts.push_back(fmt::format("[{},{}]", box.width, box.height));
      }
      return {fmt::format(R"({{"sizes":[{}]}})", join(parts, ","))};
    }
    if (const auto point = line.find("locate")) {
      point->allow_only({"x", "y", "id"});
      const auto along = [&](std::string_view axis) { return point->at(axis).number(-max_offset, max_offset); };
      for (const auto& [id, x, y] : scene.locate(along("x"), along("y"), point->find("id")))
        parts.push_back(fmt::format(R"({{"id":{},"x":{},"y":{}}})", quoted_json(id), x, y));
      return {fmt::format(R"({{"path":[{}]}})", join(parts, ","))};
    }
    if (const auto changes = line.find("changes"))
      for (const Field& change : changes->items()) scene.change(change);
    const auto quit = line.find("quit");
    return {.quit = quit && quit->boolean()};
  }

  Header header;
  std::vector<Cue> cues;
  Scene scene;
  std::size_t next = 0;
  double time = 0;
};

Document::Document(std::unique_ptr<State> state) : state_(std::move(state)) {}
Document::~Document() = default;
Document::Document(Document&&) noexcept = default;
Document& Document::operator=(Document&&) noexcept = default;

Result<Document> Document::load(const std::string& path, const DocumentDesc& desc) {
  return capture([&] { return Document(State::read(read_source(path, max_document_bytes), desc)); });
}

Result<Document> Document::parse(std::string json, const DocumentDesc& desc) {
  return capture([&] {
    const std::string name = desc.path.empty() ? "<document>" : desc.path;
    return Document(State::read(make_source(name, std::move(json), !desc.path.empty(), max_document_bytes), desc));
  });
}

const Header& Document::header() const { return state_->header; }

std::size_t Document::node_count() const { return state_->scene.node_count(); }

std::size_t Document::change_count() const { return state_->scene.change_count; }

LayerTree& Document::tree() { return state_->scene.tree; }

Result<> Document::resize(double width, double height) {
  return capture([&] {
    const auto fits = [](double side) { return side >= 0 && side <= max_side; };
    if (!fits(width) || !fits(height))
      fail(Code::limit, {}, fmt::format("a document can have {} pixels a side", max_side));
    state_->scene.resize(width, height);
  });
}

Result<> Document::play_to(double time, const std::function<Result<>(double)>& draw) {
  return capture([&] { state_->play_to(time, draw); });
}

Result<Reply> Document::receive(std::string line) {
  return capture(
      [&] { return state_->receive(parse_json(make_source("<line>", std::move(line), false, max_document_bytes))); });
}

std::vector<StyleWarning> Document::take_warnings() {
  for (LayerWarning& each : tree().take_warnings()) state_->scene.warnings.push_back(std::move(each.warning));
  return std::exchange(state_->scene.warnings, {});
}

}  // namespace lacquer::ui
