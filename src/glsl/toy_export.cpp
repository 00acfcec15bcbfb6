// Reads both forms of ShaderToy's JSON: that of its API, and that of its export button.

#include <algorithm>
#include <filesystem>

#include "base/failure.h"
#include "base/text.h"
#include "glsl/dialects.h"
#include "glsl/json.h"

namespace lacquer::glsl {
namespace {

namespace fs = std::filesystem;
using graph::Sampling;

/// The ids that the site gives Buffers A to D, in its two forms.
constexpr std::string_view buffer_ids[][2] = {
    {"257", "4dXGR8"}, {"258", "XsXGR8"}, {"259", "4sXGR8"}, {"260", "XdfGR8"}};

struct Tab {
  Field json;
  std::string name;  ///< Of its pass.
  std::string id;    ///< Of its output.
  SourceRef code;
};

std::string either(const Field& object, std::string_view key, std::string_view other_key) {
  return text_of(member(object, object.has(key) ? key : other_key));
}

/// Fit for one line of an annotation.
std::string plain_line(std::string text) {
  std::ranges::replace_if(text, [](char c) { return c == '=' || c == '"' || (c >= 0 && c < ' '); }, ' ');
  return text;
}

class ExportReader {
 public:
  explicit ExportReader(const SourceRef& source) : source_(source), root_(parse_json(source)) {}

  wgsl::Shader read() {
    const Field shader = find_shader();
    for (const Field& pass : shader.at("renderpass").items()) add_tab(pass);
    std::ranges::sort(tabs_, {}, &Tab::name);  // The buffers in order, and then `output`.
    if (tabs_.empty() || tabs_.back().name != "output") refuse("the export has no Image pass");

    std::vector<PassCode> passes;
    Tokens comments;
    for (const Tab& tab : tabs_) {
      std::vector sources = common_;
      sources.push_back(tab.code);
      PassCode& pass = passes.emplace_back(toy_pass(preprocess(sources)));
      pass.name = tab.name;
      bind_channels(tab, pass);
      for (const Token& comment : pass.unit.comments)
        if (passes.size() == 1 || comment.where.source == tab.code) comments.push_back(comment);
    }
    Assembler assembler(source_, comments);
    for (PassCode& pass : passes) assembler.add(std::move(pass));
    return assembler.finish(plain_line(text_of(member(member(shader, "info"), "name"))));
  }

 private:
  [[noreturn]] void refuse(std::string message, std::string hint = {}) const {
    fail_in(Code::contract, source_->name, std::move(message), std::move(hint));
  }

  Field find_shader() const {
    Field at = root_.has("shaders") ? member(root_, "shaders") : root_;
    if (at.is_array()) {
      const std::vector<Field> shaders = at.items();
      if (shaders.size() != 1) refuse(fmt::format("the file holds {} shaders", shaders.size()), "export one at a time");
      at = shaders.front();
    }
    if (at.has("Shader")) at = member(at, "Shader");
    if (!member(at, "renderpass").is_array()) refuse("this is not a ShaderToy export: it has no \"renderpass\" list");
    return at;
  }

  void add_tab(const Field& pass) {
    const std::string type = to_lower(text_of(member(pass, "type")));
    const std::string title = plain_line(text_of(member(pass, "name")));
    const std::vector<Field> outputs = parts_of(member(pass, "outputs"));
    Tab tab{pass, "output", outputs.empty() ? "" : text_of(member(outputs.front(), "id")),
            make_source(fmt::format("{} ({})", source_->name, title.empty() ? type : title),
                        text_of(member(pass, "code")), source_->on_disk)};
    if (type == "sound" || type == "cubemap") return;  // A pass that reads a cube map is refused there.
    if (type == "common") return common_.push_back(tab.code);
    if (type == "buffer")
      tab.name = fmt::format("buffer_{:c}", letter_of(tab.id, title));
    else if (type != "image")
      refuse(fmt::format("there is no kind of pass '{}'", type));
    if (std::ranges::contains(tabs_, tab.name, &Tab::name))
      refuse(fmt::format("the export has two passes '{}'", title));
    tabs_.push_back(std::move(tab));
  }

  char letter_of(const std::string& id, const std::string& title) const {
    for (int i = 0; i < 4; ++i)
      if (std::ranges::contains(buffer_ids[i], id)) return static_cast<char>('a' + i);
    const char last = title.empty() ? ' ' : to_lower(title).back();
    if (last < 'a' || last > 'd') refuse(fmt::format("'{}' is not one of Buffers A to D", title));
    return last;
  }

  void bind_channels(const Tab& tab, PassCode& pass) const {
    pass.channels["iChannel0"].image = tab.name == "output" ? "input" : "";
    for (const Field& input : parts_of(member(tab.json, "inputs"))) {
      const std::string number = text_of(member(input, "channel"));
      pass.channels["iChannel" + number] = channel_of(input, tab, number == "0");
    }
  }

  Channel channel_of(const Field& input, const Tab& reader, bool is_first) const {
    const Field sampler = member(input, "sampler");
    const auto has = [&](std::string_view key, std::string_view value) {
      return equal_ignoring_case(text_of(member(sampler, key)), value);
    };
    Channel channel{
        .reading = {.sampling = {has("filter", "nearest") ? Sampling::Filter::nearest : Sampling::Filter::linear,
                                 has("wrap", "repeat") ? Sampling::Wrap::repeat : Sampling::Wrap::clamp},
                    .wants_mipmaps = has("filter", "mipmap")}};
    const std::string kind = to_lower(either(input, "ctype", "type"));
    if (kind == "buffer") {
      const auto written = std::ranges::find(tabs_, text_of(member(input, "id")), &Tab::id);
      if (written == tabs_.end() || written->name == "output")
        channel.refusal = "a buffer that the export does not have";
      else
        channel.image = written->name < reader.name ? written->name : "previous." + written->name;
    } else if (kind == "texture" || kind == "video" || kind == "webcam") {
      channel.reading.bottom_up = !has("vflip", "false");
      if (kind == "texture") channel.file = plain_line(fs::path(either(input, "src", "filepath")).filename().string());
      std::error_code ignored;
      const bool is_here =
          source_->on_disk && fs::is_regular_file(fs::path(source_->name).replace_filename(channel.file), ignored);
      if (kind != "texture" || (is_first && !is_here)) channel.image = "input";
      if (has("srgb", "true")) channel.refusal = "decoded from sRGB by its sampler, which Lacquer does not do";
    } else if (kind != "keyboard") {  // An image that is not set reads as no key pressed.
      channel.refusal =
          fmt::format("of the kind '{}', and only textures, videos and buffers can be given to an effect", kind);
    }
    return channel;
  }

  SourceRef source_;
  Field root_;
  std::vector<SourceRef> common_;
  std::vector<Tab> tabs_;
};

}  // namespace

wgsl::Shader read_toy_export(const SourceRef& source) { return ExportReader(source).read(); }

}  // namespace lacquer::glsl
