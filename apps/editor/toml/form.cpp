#include "editor/toml/form.h"

#include <imgui_stdlib.h>

#include "editor/file_kind.h"
#include "editor/widgets.h"

namespace lacquer::editor {

namespace fs = std::filesystem;

void Form::edit(std::string label, std::function<void(TomlText&)> apply) {
  pending.push_back({std::move(label), std::move(apply)});
  bench.wake();
}

void Form::set(const TomlPath& path, const Literal& value, std::string label) {
  edit(std::move(label), [=](TomlText& text) { text.set(path, value); });
}

void Form::remove(const TomlPath& path, std::string label) {
  edit(std::move(label), [=](TomlText& text) { text.remove(path); });
}

void Form::browse(std::string title, std::function<bool(const fs::path&)> shows, std::function<void(Literal)> done) {
  bench.ask_for_path({std::move(title), folder, false, std::move(shows),
                      [this, done = std::move(done)](const fs::path& file) { done(path_literal(file, folder)); }});
}

void Form::rows(const std::string& name, const TomlPath& table, std::span<const Param> params,
                std::span<const Value> values, bool inherits) {
  imgui::InspectorDesc desc{.after_control = [&](const std::string& control) { landmark(name + "." + control); }};
  if (inherits) desc.is_overridden = [&](const Param& param) { return toml.find(table / param.name) != nullptr; };
  desc.browse = [&](const Param& param) {
    const auto suits = [table = param.table](const fs::path& file) {
      return table ? file.extension() == ".cube" || file.extension() == ".CUBE" : kind_of(file) == FileKind::image;
    };
    browse("Choose an image", suits,
           [this, path = table / param.name](const Literal& file) { set(path, file, "Choose an image"); });
  };

  ImGui::PushID(name.c_str());
  const std::optional<imgui::Change> change = imgui::inspect(params, values, desc);
  ImGui::PopID();
  if (!change) return;
  const Param& param = params[change->index];
  const bool is_cleared = !inherits && change->value == Value();
  if (change->value && !is_cleared)
    set(table / param.name, literal(param, *change->value), imgui::label_of(param.name));
  else
    remove(table / param.name, imgui::label_of(param.name));
}

void Form::fields(const std::string& name, const TomlPath& table, const std::vector<Field>& fields) {
  std::vector<Param> params;
  std::vector<Value> values;
  for (const auto& [param, value] : fields) {
    const TomlNode* written = toml.find(table / param.name);
    values.push_back(value.value_or(written ? written->value : param.default_value));
    params.push_back(param);
    if (!written) params.back().default_value = values.back();  // There is nothing to reset.
  }
  rows(name, table, params, values, false);
}

void Form::fields(const std::string& name, const TomlPath& table, std::span<const Param> params) {
  std::vector<Field> all;
  for (const Param& param : params) all.push_back({param});
  fields(name, table, all);
}

void Form::overrides(const std::string& name, const TomlPath& table, std::span<const Param> params,
                     std::span<const Value> inherited) {
  std::vector<Value> values;
  for (std::size_t i = 0; i < params.size(); ++i) {
    const TomlNode* written = toml.find(table / params[i].name);
    values.push_back(written ? written->value : i < inherited.size() ? inherited[i] : params[i].default_value);
  }
  rows(name, table, params, values, true);
}

void Form::text(const std::string& name, const TomlPath& table, const std::string& key) {
  std::string text = toml.value(table / key).text;
  imgui::row(imgui::label_of(key));
  ImGui::InputText(("##" + name + key).c_str(), &text);
  landmark(name + "." + key);
  if (!ImGui::IsItemDeactivatedAfterEdit()) return;
  text.empty() ? remove(table / key, imgui::label_of(key)) : set(table / key, literal(text), imgui::label_of(key));
}

Param number_param(std::string name, double usual, double min, double max, std::string description) {
  return {
      .name = std::move(name), .default_value = usual, .min = min, .max = max, .description = std::move(description)};
}

Param vector_param(std::string name, Value usual, std::string description, double step) {
  const auto count = static_cast<int>(usual.numbers.size());
  return {.name = std::move(name),
          .type = count == 2 ? ParamType::vec2 : ParamType::vec3,
          .default_value = std::move(usual),
          .step = step,
          .description = std::move(description),
          .components = count};
}

Param choice_param(std::string name, std::vector<std::string> options, std::string description) {
  return {.name = std::move(name),
          .type = ParamType::integer,
          .default_value = 0,
          .options = std::move(options),
          .description = std::move(description)};
}

Param flag_param(std::string name, bool usual, std::string description) {
  return {.name = std::move(name),
          .type = ParamType::boolean,
          .default_value = usual ? 1 : 0,
          .description = std::move(description)};
}

Param color_param(std::string name, Value usual, std::string description) {
  const auto count = static_cast<int>(usual.numbers.size());
  return {.name = std::move(name),
          .type = ParamType::color,
          .default_value = std::move(usual),
          .description = std::move(description),
          .components = count};
}

Value value_of(std::span<const float> numbers) { return std::vector<double>(numbers.begin(), numbers.end()); }

}  // namespace lacquer::editor
