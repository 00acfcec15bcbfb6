#define IMGUI_DEFINE_MATH_OPERATORS
#include "editor/material/material_tab.h"

#include <lacquer/files.h>
#include <lacquer/inspector.h>

#include <sstream>

#include "editor/code/code_editor.h"
#include "editor/file_kind.h"
#include "editor/material/arrange.h"
#include "editor/material/graph_canvas.h"
#include "editor/material/panels.h"
#include "editor/material/preview.h"
#include "editor/material/thumbnails.h"
#include "editor/widgets.h"

namespace lacquer::editor {
namespace {

namespace fs = std::filesystem;
using namespace nodes;
using Kind = MaterialFile::Kind;

constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

bool tool(const char* name, std::string_view hint, bool lit = false) {
  ImGui::PushStyleColor(ImGuiCol_Button, lit ? color::with_alpha(color::accent, 0.4F) : 0);
  const bool pressed = ImGui::Button(name);
  ImGui::PopStyleColor();
  landmark(std::string("tool.") + name);
  tooltip(hint);
  ImGui::SameLine(0, px(2));
  return pressed;
}

std::string written_path(const fs::path& file, const fs::path& folder) {
  return fs::absolute(file).lexically_proximate(fs::absolute(folder)).generic_string();
}

bool is_material(const fs::path& path) { return kind_of(path) == FileKind::material; }

/// The message for a node's code ends in "line 1, column 10: ...", and that is all that says where.
Diagnostic within_code(Diagnostic error) {
  std::istringstream rest(error.message.substr(error.message.find(": ") + 1));
  std::string word;
  if (rest >> word >> error.line >> word >> word >> error.column >> word) std::getline(rest >> std::ws, error.message);
  return error;
}

class MaterialTab : public Tab {
 public:
  MaterialTab(Workbench& workbench, Document opened) : Tab(workbench, std::move(opened)) {
    read_folder();
    work_.follow(document);
    if (work_.file().kind == Kind::function) preview_.shape = Primitive::quad;
    if (work_.graph().domain == MaterialDomain::terrain_layer) preview_.shape = Primitive::plane;
  }

  void draw() override {
    if (std::exchange(files_changed_, false) || document.path() != path_) read_folder();
    const Result<> parsed = work_.follow(document);
    shows_text_ |= !parsed;
    if (parsed) live_.update(work_, path_, bench.now);
    preview_.show(live_.material, work_.has_changes());

    const auto draw_main = [&] {
      toolbar("tools", [&] { draw_tools(parsed.has_value()); });
      if (shows_text_) return draw_text(parsed);
      if (is_instance()) return preview_.draw(path_);
      if (!ImGui::IsAnyMouseDown()) shows_code_ = shows_wgsl_ || code_node();  // Not in the middle of a drag.
      shows_code_ ? below_.draw("below", [&] { draw_graph(); }, [&] { draw_code(); }) : draw_graph();
    };
    beside_.draw("material", draw_main, [&] { draw_side(parsed); });
    if (!ImGui::IsAnyMouseDown() && work_.has_changes()) {
      work_.commit(document, std::exchange(typed_code_, false) ? code_.gesture() : gesture());
      bench.wake();
    }
  }

  void poll() override {
    const std::uint64_t seen = materials_.revision();
    bench.watcher.poll(materials_);
    if (materials_.revision() == seen && folder_stamp() == stamp_) return;
    stamp_ = folder_stamp();
    files_changed_ = true;
    bench.wake();
  }

  void commit() override { work_.commit(document); }

  void go_to(int line) override {
    if (shows_text_) text_.go_to(line);
  }

 private:
  fs::path folder() const { return document.path().parent_path(); }
  bool is_instance() const { return work_.file().kind == Kind::instance; }

  /// It changes when a function or a node file comes or goes.
  fs::file_time_type folder_stamp() const {
    std::error_code ignored;
    return fs::last_write_time(folder(), ignored);
  }

  void read_folder() {
    path_ = document.path();
    stamp_ = folder_stamp();
    work_.set_catalogue(Catalogue::read(materials_, folder()));
    live_.invalidate();
  }

  const Node* code_node() const {
    const Node* node = work_.chosen_node();
    return node && node->type == "custom/code" ? node : nullptr;
  }

  void draw_tools(bool parses) {
    if (!shows_text_ && !is_instance()) {
      if (tool("Add node", "Or right-click the canvas, press Space, or drop a wire on nothing")) canvas_.ask_to_add();
      if (tool("Comment", "A box round the selected nodes, which moves them together (C)")) canvas_.add_comment();
      if (tool("Tidy", "Lay the graph out in columns")) {
        tidy(work_.change("Tidy").graph, work_.catalogue());
        canvas_.frame();
      }
      if (tool("Frame all", "Show the whole graph (Home). F shows the selection")) canvas_.frame();
      if (tool("WGSL", "Show the shader that it compiles to", shows_wgsl_)) shows_wgsl_ = !shows_wgsl_;
    }
    ImGui::BeginDisabled(!parses);
    if (tool("Text", "Edit the file as text", shows_text_)) shows_text_ = !shows_text_;
    ImGui::EndDisabled();
    ImGui::BeginDisabled(document.is_untitled() || !parses);
    if (work_.file().kind != Kind::function && tool("New instance", "A file that gives its parameters other values"))
      create_instance();
    ImGui::EndDisabled();
    if (!parses || !live_.error) return;
    ImGui::PushStyleColor(ImGuiCol_Text, color::error);
    if (tool("Go to the error", live_.error->message)) show_error(*live_.error);
    ImGui::PopStyleColor();
  }

  void draw_graph() {
    std::optional<Blame> blame;
    if (live_.error && live_.fault) {
      // On the node itself, there is no need to say which it is.
      const std::string& message = live_.error->message;
      const bool is_own = live_.error->file == path_.string() && message.starts_with("node ");
      blame = {{live_.fault->node, live_.fault->pin}, is_own ? message.substr(message.find(": ") + 2) : message};
    }
    if (ImGui::BeginChild("graph", {}, 0, fixed | ImGuiWindowFlags_NoNav)) canvas_.draw(blame);
    ImGui::EndChild();
    work_.has_changes() ? thumbnails_.wait() : thumbnails_.update(live_.graph, live_.digests, path_.string());
  }

  void draw_code() {
    if (const Node* node = code_node()) {
      const NodeType& type = *work_.catalogue().type(node->type);
      PinValue code = value_at(*node, type, *pin_named(type.inputs, "code"));
      const bool is_at_fault = live_.fault && PinAt(live_.fault->node, live_.fault->pin) == PinAt(node->id, "code");
      code_.errors.clear();
      if (is_at_fault && live_.error) code_.errors.push_back(within_code(*live_.error));
      typed_code_ = code_.draw("code", code.text);
      if (typed_code_) work_.set({node->id, "code"}, code);
      return;
    }
    if (live_.material && !work_.has_changes() && std::exchange(written_, live_.material) != live_.material)
      wgsl_ = to_wgsl(*written_);
    wgsl_view_.show("wgsl", wgsl_);
  }

  void draw_text(const Result<>& parsed) {
    text_.errors.clear();
    if (!parsed) text_.errors.push_back(parsed.error());
    text_.draw("text", document);
  }

  void draw_side(const Result<>& parsed) {
    toolbar("apply", [&] {
      const float button = px(84);
      ImGui::SetNextItemWidth(-button - ImGui::GetStyle().ItemSpacing.x);
      preview_.draw_shape_choice();
      ImGui::SameLine();
      ImGui::BeginDisabled(!document.dirty() && !document.is_untitled());
      if (accent_button("Apply", {button, 0})) bench.save();
      ImGui::EndDisabled();
      landmark("tool.Apply");
      tooltip("Save the file, which updates every scene that uses it (Ctrl+S)");
    });
    if (shows_text_ || !is_instance()) {
      const ImVec2 room = ImGui::GetContentRegionAvail();
      if (ImGui::BeginChild("preview", {0, ImFloor(std::min(room.x, room.y / 2))}, 0, fixed)) preview_.draw(path_);
      ImGui::EndChild();
    }
    panel("details", [&] { parsed ? draw_details() : void(problem(parsed.error())); });
  }

  void draw_details() {
    if (is_instance()) {
      draw_master();
      draw_overrides(work_, live_);
    } else {
      draw_selection(work_, [&](const PinAt& input) { choose_texture(input); });
      draw_parameters(work_);
      draw_settings(work_, live_);
    }
    // These come last, so that no control moves while it is in use.
    if (live_.error || work_.catalogue().error) ImGui::Separator();
    if (live_.error && problem(*live_.error)) show_error(*live_.error);
    if (live_.error) landmark("material.error");
    if (const std::optional<Diagnostic>& error = work_.catalogue().error; error && problem(*error))
      bench.open(error->file, error->line);
  }

  void show_error(const Diagnostic& error) {
    if (!error.file.empty() && error.file != path_.string()) return bench.open(error.file, error.line);
    if (live_.fault) canvas_.frame(work_.selection = {.nodes = {live_.fault->node}});
  }

  void draw_master() {
    heading("Instance");
    imgui::row("Master", "The material that it takes everything else from");
    const std::string name = fs::path(work_.file().master).filename().string();
    const float width = ImGui::CalcItemWidth() - ImGui::GetFrameHeight();
    ImGui::BeginDisabled(live_.master_path.empty());
    if (ImGui::Button((name + "###master").c_str(), {width, 0})) bench.open(live_.master_path);
    ImGui::EndDisabled();
    tooltip("Open it");
    ImGui::SameLine(0, 0);
    if (!icon_button(Icon::folder, "master.choose", "Choose another")) return;
    bench.ask_for_path({"Master", folder(), false, is_material, [this](const fs::path& file) {
                          if (!is_itself(file)) work_.change("Master").master = written_path(file, folder());
                        }});
  }

  /// Says so, if it is.
  bool is_itself(const fs::path& file) {
    std::error_code ignored;
    if (!fs::equivalent(file, document.path(), ignored)) return false;
    bench.error = Diagnostic{.message = "a material cannot be an instance of itself"};
    return true;
  }

  void create_instance() {
    const fs::path suggestion = folder() / (document.path().stem().string() + "_instance.material");
    bench.ask_for_path({"New instance", suggestion, true, is_material, [this](const fs::path& file) {
                          if (is_itself(file)) return;
                          const MaterialFile instance{.kind = Kind::instance,
                                                      .master = written_path(document.path(), file.parent_path())};
                          if (bench.succeeded(save_file(file, to_json(instance)))) bench.open(file);
                        }});
  }

  void choose_texture(const PinAt& input) {
    const auto is_texture = [](const fs::path& path) {
      return kind_of(path) == FileKind::image || path.extension() == ".rmip";
    };
    bench.ask_for_path({"Texture", folder(), false, is_texture, [this, input](const fs::path& file) {
                          work_.set(input, PinValue{.type = PinType::texture, .text = written_path(file, folder())});
                        }});
  }

  void open_function(const Node& call) {
    if (!call.values.contains("function")) return;
    const std::map<std::string, fs::path>& functions = work_.catalogue().functions;
    if (const auto found = functions.find(call.values.at("function").text); found != functions.end())
      bench.open(found->second);
  }

  MaterialLibrary materials_{bench.library};
  fs::path path_;
  fs::file_time_type stamp_;
  bool files_changed_ = false;

  Work work_;
  LiveMaterial live_{materials_};
  Preview preview_{bench, materials_};
  Thumbnails thumbnails_{bench, materials_};
  GraphCanvas canvas_{work_,
                      {.thumbnail = [this](const PinAt& output) { return thumbnails_.picture(output); },
                       .choose_texture = [this](const PinAt& input) { choose_texture(input); },
                       .open_function = [this](const Node& call) { open_function(call); },
                       .tell = [this](std::string message) { bench.tell(std::move(message)); }}};

  Split beside_{.extent = 330}, below_{.side = Split::Side::bottom, .extent = 260};
  bool shows_text_ = false, shows_wgsl_ = false, shows_code_ = false, typed_code_ = false;
  CodeEditor text_{Syntax{.family = Syntax::Family::json}}, code_{Syntax::wgsl()}, wgsl_view_{Syntax::wgsl()};
  MaterialRef written_;  ///< Whose text `wgsl_` is.
  std::string wgsl_;
};

}  // namespace

std::unique_ptr<Tab> make_material_tab(Workbench& bench, Document document) {
  return std::make_unique<MaterialTab>(bench, std::move(document));
}

std::string starter_material() {
  MaterialGraph graph{.name = "New material"};
  const Id tint = add_node(graph, "param/color", {-280, 0});
  set_value(graph, {tint, "default"}, PinValue{PinType::color, {0.8, 0.2, 0.1, 1}});
  connect(graph, {tint, "value"}, {add_node(graph, "output/surface", {0, 0}), "base_color"});
  return to_json({.graph = graph});
}

std::string starter_material_function() {
  MaterialGraph graph{.name = "New function", .domain = MaterialDomain::unlit};
  const Id start = add_node(graph, "function/input_point", {-560, 0});
  connect(graph, {start, "in_0"}, {add_node(graph, "function/output_point", {0, 0}), "out_0"});
  return to_json({.kind = Kind::function, .graph = graph, .function_name = "new_function"});
}

}  // namespace lacquer::editor
