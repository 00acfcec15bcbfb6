#include "editor/code/shader_tab.h"

#include <fmt/format.h>

#include <chrono>

#include "editor/code/code_painter.h"
#include "editor/code/shader_preview.h"
#include "editor/widgets.h"

namespace lacquer::editor {
namespace {

namespace fs = std::filesystem;

/// In seconds, from the last key to the compile.
constexpr double typing_pause = 0.3;

class ShaderTab : public Tab {
 public:
  using Tab::Tab;

  void draw() override {
    follow_document();
    if (!std::exchange(is_laid_out_, true)) lay_out();
    const auto draw_left = [&] {
      log_split_.draw("log", [&] { draw_code(); }, [&] { panel("log", [&] { draw_log(); }); });
    };
    const auto draw_right = [&] {
      controls_split_.draw("controls", [&] { preview_.draw(); }, [&] { draw_controls(); });
    };
    side_split_.draw("shader", draw_left, draw_right);
    if (revision_ != document.revision()) bench.wake();
  }

  void poll() override {
    if (bench.watcher.poll(listener_).files.empty()) return;
    compile_at_ = compile_at_.value_or(bench.now);
    bench.wake();
  }

  void go_to(int line) override { show_place(line, 1); }

 private:
  enum Code { source, translation };
  enum Page { parameters, built_ins };

  /// The picture starts wide enough to judge, and as high as that makes one of 16:9.
  void lay_out() {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float width = 0.4F * room.x, bars = 2 * (toolbar_height() + ImGui::GetStyle().ItemSpacing.y) + px(6);
    side_split_.extent = width / px(1);
    controls_split_.extent = std::max(room.y - bars - width * 9 / 16, 0.3F * room.y) / px(1);
  }

  void follow_document() {
    if (revision_ != document.revision()) compile_at_ = bench.now + (revision_ == 0 ? 0 : typing_pause);
    revision_ = document.revision();
    if (!compile_at_) return;
    if (bench.now < *compile_at_) return bench.wake(*compile_at_ - bench.now);
    compile_at_.reset();
    compile();
  }

  void compile() {
    const std::string path = document.path().string();
    const ShaderText text{path, document.text(), true};
    if (const ShaderBackendRef found = backend_of(text, bench.library); std::exchange(backend_, found) != found) {
      editor_.set_syntax(Syntax::of(*backend_));
      uniforms_ = backend_->builtin_uniforms();
    }
    const auto start = std::chrono::steady_clock::now();
    Result<CompiledShader> compiled = CompiledShader::of(text, materials_);
    milliseconds_ = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    error_ = compiled ? std::nullopt : std::optional(compiled.error());
    if (compiled) preview_.show(*std::move(compiled));
  }

  const std::optional<Diagnostic>& error() const { return error_ ? error_ : preview_.error(); }
  bool is_here(const Diagnostic& error) const { return fs::path(error.file) == document.path(); }

  void show_place(int line, int column) {
    code_ = source;
    editor_.go_to(line, column);
  }

  void draw_code() {
    toolbar("code", [&] { draw_code_bar(); });
    if (code_ == translation) return wgsl_.show("wgsl", preview_.shader() ? preview_.shader()->file.wgsl : "");
    editor_.errors.clear();
    if (error() && is_here(*error())) editor_.errors.push_back(*error());
    editor_.draw("text", document);
  }

  void draw_code_bar() {
    segments("code", std::array{"Source", "Translated"}, code_, px(190));
    tooltip("Translated is the stand-alone WGSL of the last version that compiled");
    const TextBuffer& buffer = (code_ == source ? editor_ : wgsl_).buffer();
    const std::string place = fmt::format("{}     Line {}, column {}  ", code_ == source ? backend_->name() : "WGSL",
                                          buffer.line_of(buffer.cursor()) + 1, buffer.cell_of(buffer.cursor()) + 1);
    const float width = ImGui::CalcTextSize(place.c_str()).x;
    if (ImGui::GetWindowWidth() < width + px(210)) return;
    to_right(width);
    ImGui::AlignTextToFramePadding();
    label(place, color::faint);
  }

  void draw_log() {
    if (error()) return draw_error(*error());
    label("Compiled", color::good);
    landmark("log.ok");
    ImGui::SameLine();
    label(fmt::format("{} {}, in {:.0f} ms", backend_->name(), preview_.shader()->noun(), std::ceil(milliseconds_)),
          color::faint);
  }

  void draw_error(const Diagnostic& error) {
    const bool is_clicked = problem(error);
    landmark("log.error");
    std::error_code ignored;
    if (!is_here(error) && !fs::is_regular_file(error.file, ignored)) return;
    if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (!is_here(error)) tooltip("Open " + error.file);
    if (!is_clicked) return;
    if (!is_here(error)) return bench.open(error.file, error.line);
    if (error.line > 0) show_place(error.line, error.column);
  }

  void draw_controls() {
    toolbar("pages", [&] {
      segments("page", std::array{"Parameters", "Built-ins"}, page_, px(190));
      const bool has_param_lines = preview_.shader() && preview_.shader()->nodes.empty();
      if (page_ != parameters || !has_param_lines || preview_.settings().empty()) return;
      const char* text = ImGui::GetWindowWidth() < px(330) ? "Keep" : "Make default";
      to_right(ImGui::CalcTextSize(text).x + 2 * ImGui::GetStyle().FramePadding.x);
      if (ImGui::Button(text)) write_defaults();
      landmark("params.keep");
      tooltip("Writes these values into the @param lines, as their defaults");
    });
    panel("page", [&] { page_ == parameters ? preview_.draw_params() : draw_uniforms(); });
  }

  void write_defaults() {
    const std::string path = document.path().string();
    const std::vector<Setting> settings = preview_.settings();
    Result<NewDefaults> result = with_defaults({path, document.text(), true}, bench.library, settings);
    if (!bench.succeeded(result)) return;
    document.edit(std::move(result->text), "Make default");
    for (const std::string& name : result->written) preview_.forget(name);
    compile();
    const std::vector<Setting> left = preview_.settings();
    bench.tell(left.empty() ? "" : fmt::format("'{}' has no @param line here to hold its value.", left[0].name));
  }

  void draw_uniforms() const {
    if (uniforms_.empty()) label("This language has none.", color::faint);
    for (const BuiltinUniform& uniform : uniforms_) {
      ImGui::PushFont(fonts().code, 0);
      label(uniform.name, color_of(Token::key));
      ImGui::SameLine();
      label(uniform.type, color_of(Token::type));
      ImGui::PopFont();
      ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(4));
      paragraph(uniform.description, color::faint);
      ImGui::Spacing();
    }
  }

  MaterialLibrary materials_{bench.library};  ///< Its own, so that nodes that are not saved reach no other tab.
  Stack listener_{bench.library};             ///< Empty. Through it the Watcher tells of the library's files.
  ShaderBackendRef backend_;
  std::vector<BuiltinUniform> uniforms_;
  std::uint64_t revision_ = 0;
  std::optional<double> compile_at_;
  std::optional<Diagnostic> error_;
  double milliseconds_ = 0;

  CodeEditor editor_, wgsl_{Syntax::wgsl()};
  ShaderPreview preview_{bench, materials_};
  Split side_split_, log_split_{Split::Side::bottom, 104}, controls_split_{Split::Side::bottom};
  bool is_laid_out_ = false;
  int code_ = source, page_ = parameters;
};

}  // namespace

std::unique_ptr<Tab> make_shader_tab(Workbench& bench, Document document) {
  return std::make_unique<ShaderTab>(bench, std::move(document));
}

std::string shader_starter(std::string_view kind) { return starter_shader(kind).value_or(StarterShader()).text; }

}  // namespace lacquer::editor
