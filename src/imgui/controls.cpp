// The control for each type of parameter.

#define IMGUI_DEFINE_MATH_OPERATORS
#include <imgui_internal.h>
#include <imgui_stdlib.h>
#include <lacquer/inspector.h>

#include <algorithm>
#include <cmath>

#include "base/css.h"
#include "base/failure.h"
#include "base/text.h"

namespace lacquer::imgui {
namespace {

using Numbers = std::vector<double>;

bool has_range(const Param& param) { return param.min && param.max && *param.max > *param.min; }

/// For each pixel of a drag. The end of a bar keeps up with the pointer.
double speed_of(const Param& param, float width) {
  if (has_range(param)) return (*param.max - *param.min) / width;
  if (param.step > 0) return *param.step / 2;
  if (param.type == ParamType::angle) return 0.5;
  return param.type == ParamType::integer || param.type == ParamType::length ? 0.1 : 0.01;
}

/// To a whole number of steps, and to the short decimal that is meant.
double snapped(const Param& param, double value, double speed) {
  const bool is_whole =
      param.type == ParamType::integer || param.storage == Param::Storage::i32 || param.storage == Param::Storage::u32;
  double step = param.step > 0 ? *param.step : std::pow(10.0, std::floor(std::log10(speed)));
  if (is_whole) step = std::ceil(step);
  value = std::round(value / step) * step + 0.0;  // The sum has no negative zero.
  if (has_range(param)) value = std::clamp(value, *param.min, *param.max);
  return parse_number(fmt::format("{:.9g}", value)).value_or(value);
}

void draw_bar(const Param& param, double value, const ImRect& box, bool lit) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float rounding = ImGui::GetStyle().FrameRounding;
  list.AddRectFilled(box.Min, box.Max, ImGui::GetColorU32(lit ? ImGuiCol_FrameBgHovered : ImGuiCol_FrameBg), rounding);
  if (has_range(param)) {
    const auto x_of = [&](double at) {
      return ImLerp(box.Min.x, box.Max.x,
                    ImSaturate(static_cast<float>((at - *param.min) / (*param.max - *param.min))));
    };
    const float from = x_of(0), to = x_of(value);
    list.PushClipRect({std::min(from, to), box.Min.y}, {std::max(from, to), box.Max.y}, true);
    list.AddRectFilled(box.Min, box.Max, ImGui::GetColorU32(ImGuiCol_SliderGrab, lit ? 0.6F : 0.45F), rounding);
    list.PopClipRect();
  }
  const char* unit = param.type == ParamType::angle ? "°" : param.type == ParamType::length ? " px" : "";
  const std::string text = fmt::format("{:.{}g}{}", value, std::abs(value) < 1000 ? 4 : 7, unit);
  ImGui::RenderTextClipped(box.Min, box.Max, text.c_str(), nullptr, nullptr, {0.5F, 0.5F});
}

/// Dear ImGui's own drag, unseen beneath a bar until it is typed in. Typing is bound by neither range nor step.
bool slider(const Param& param, double& value) {
  const ImGuiID id = ImGui::GetID("##slider");
  const double speed = speed_of(param, std::max(ImGui::CalcItemWidth(), 1.0F));
  const bool typing = ImGui::TempInputIsActive(id);
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  // A drag goes on from where the pointer is, and not from the last step, or a slow one would never reach the next.
  double loose = ImGui::GetActiveID() == id && !typing ? storage.GetFloat(id) : value;

  constexpr ImGuiCol unseen[] = {ImGuiCol_FrameBg, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_Text};
  if (!typing)
    for (const ImGuiCol place : unseen) ImGui::PushStyleColor(place, 0);
  const bool moved = ImGui::DragScalar(
      "##slider", ImGuiDataType_Double, &loose, static_cast<float>(speed), has_range(param) ? &*param.min : nullptr,
      has_range(param) ? &*param.max : nullptr, "%.7g", ImGuiSliderFlags_NoRoundToFormat);
  if (!typing) ImGui::PopStyleColor(std::size(unseen));
  if (ImGui::IsItemActive()) storage.SetFloat(id, static_cast<float>(loose));

  const double before = value;
  if (moved && std::isfinite(loose)) value = typing ? loose : snapped(param, loose, speed);
  if (!typing && ImGui::IsItemVisible())
    draw_bar(param, value, {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()},
             ImGui::IsItemHovered() || ImGui::IsItemActive());
  return value != before;
}

bool sliders(const Param& param, Numbers& numbers) {
  const int count = static_cast<int>(numbers.size());
  bool changed = false;
  const float width = ImGui::CalcItemWidth();
  ImGui::BeginGroup();
  ImGui::PushStyleVarX(ImGuiStyleVar_ItemInnerSpacing, ImGui::GetStyle().ItemInnerSpacing.x / 2);
  ImGui::PushMultiItemsWidths(count, width);
  for (int i = 0; i < count; ++i) {
    if (i > 0) ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    ImGui::PushID(i);
    changed |= slider(param, numbers[i]);
    ImGui::PopID();
    ImGui::PopItemWidth();
  }
  ImGui::PopStyleVar();
  ImGui::EndGroup();
  return changed;
}

bool choice(const Param& param, double& number) {
  const double before = number;
  const auto label = [&](double index) { return label_of(param.options[static_cast<std::size_t>(index)]); };
  ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(ImGuiCol_FrameBg));
  const bool is_open = ImGui::BeginCombo("##choice", label(number).c_str());
  ImGui::PopStyleColor();
  if (!is_open) return false;
  for (std::size_t i = 0; i < param.options.size(); ++i)
    if (const auto index = static_cast<double>(i); ImGui::Selectable(label(index).c_str(), index == before))
      number = index;
  ImGui::EndCombo();
  return number != before;
}

bool checkbox(double& number) {
  bool on = number != 0;
  const bool changed = ImGui::Checkbox("##switch", &on);
  number = on;
  return changed;
}

/// A colour as a picker has it: sRGB codes from 0 to 1, and what multiplies their light.
struct Picked {
  Picked(std::span<const double> numbers, ColorSpace space) {
    std::array<double, 3> light{};
    for (int i = 0; i < 3; ++i) light[i] = space == ColorSpace::srgb ? srgb_to_linear(numbers[i]) : numbers[i];
    intensity = std::max(std::ranges::max(light), 1.0);
    for (int i = 0; i < 3; ++i) codes[i] = ImSaturate(static_cast<float>(linear_to_srgb(light[i] / intensity)));
    codes[3] = numbers.size() > 3 ? static_cast<float>(numbers[3]) : 1;
  }

  void store(Numbers& numbers, ColorSpace space) const {
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      numbers[i] = std::round(codes[i] * 255) / 255.0;
      if (i == 3 || (space == ColorSpace::srgb && intensity == 1)) continue;
      const double light = srgb_to_linear(numbers[i]) * intensity;
      numbers[i] = space == ColorSpace::srgb ? linear_to_srgb(light) : light;
    }
  }

  std::string hex() const {
    std::string text = "#";
    for (int i = 0; i < (codes[3] == 1 ? 3 : 4); ++i) text += fmt::format("{:02x}", IM_F32_TO_INT8_SAT(codes[i]));
    return text;
  }

  std::array<float, 4> codes{};
  double intensity = 1;
};

bool swatch(const Picked& picked) {
  const auto [r, g, b, a] = picked.codes;
  const bool pressed = ImGui::ColorButton(
      "##swatch", {r, g, b, a},
      ImGuiColorEditFlags_AlphaPreviewHalf | ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop,
      {ImGui::CalcItemWidth(), ImGui::GetFrameHeight()});
  const std::string text = picked.hex() + (picked.intensity > 1 ? fmt::format(" x {:.3g}", picked.intensity) : "");
  ImGui::PushStyleColor(ImGuiCol_Text, 0.3F * r + 0.6F * g + 0.1F * b > 0.5F ? IM_COL32_BLACK : IM_COL32_WHITE);
  ImGui::RenderTextClipped(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), text.c_str(), nullptr, nullptr,
                           {0.5F, 0.5F});
  ImGui::PopStyleColor();
  return pressed;
}

bool color(const Param& param, Numbers& numbers) {
  Picked picked(numbers, param.space);
  if (swatch(picked)) ImGui::OpenPopup("picker");
  if (!ImGui::BeginPopup("picker")) return false;
  // The numbers cannot tell a dim colour at a high intensity from a bright one, so the picker remembers which it has.
  static const Param brightness{.name = "intensity", .min = 1, .max = 16, .step = 0.1};
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID kept = ImGui::GetID("intensity");
  if (const double intensity = storage.GetFloat(kept); !ImGui::IsWindowAppearing() && intensity > picked.intensity) {
    for (float& code : std::span(picked.codes).first(3))
      code = static_cast<float>(linear_to_srgb(srgb_to_linear(code) * picked.intensity / intensity));
    picked.intensity = intensity;
  }

  ImGui::PushItemWidth(ImGui::GetFontSize() * 15);
  bool changed =
      ImGui::ColorPicker4("##picker", picked.codes.data(),
                          ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                              ImGuiColorEditFlags_DisplayRGB | ImGuiColorEditFlags_DisplayHex |
                              (numbers.size() > 3 ? ImGuiColorEditFlags_AlphaBar : ImGuiColorEditFlags_NoAlpha));
  ImGui::TextDisabled("Intensity");
  changed |= slider(brightness, picked.intensity);
  ImGui::PopItemWidth();
  storage.SetFloat(kept, static_cast<float>(picked.intensity));
  ImGui::EndPopup();
  if (changed) picked.store(numbers, param.space);
  return changed;
}

/// Text counts once it is finished.
bool text_field(Value& value, std::string text, const char* hint) {
  ImGui::InputTextWithHint("##text", hint, &text);
  if (!ImGui::IsItemDeactivatedAfterEdit()) return false;
  value = std::move(text);
  return true;
}

std::string stops_of(const Param& param, std::span<const double> numbers) {
  std::vector<std::string> stops;
  for (std::size_t i = 0; i < css::max_stops; ++i) {
    std::string stop = fmt::format("{} {:.4g}%", Picked(numbers.subspan(4 * i, 4), param.space).hex(),
                                   100 * numbers[4 * css::max_stops + i]);
    if (stops.empty() || stop != stops.back()) stops.push_back(std::move(stop));
  }
  return join(stops);
}

bool edit(const Param& param, Value& value) {
  if (param.type == ParamType::image) return text_field(value, value.text, "None");
  if (value.numbers.empty()) value.numbers.resize(param.components);
  if (!param.options.empty()) return choice(param, value.numbers[0]);
  switch (param.type) {
    case ParamType::boolean: return checkbox(value.numbers[0]);
    case ParamType::color: return color(param, value.numbers);
    case ParamType::gradient: return text_field(value, stops_of(param, value.numbers), "red, #00f 40%");
    default: return sliders(param, value.numbers);
  }
}

}  // namespace

bool control(const Param& param, Value& value) {
  Value shown =
      coerce(param, value).or_else([&](auto&&) { return coerce(param, param.default_value); }).value_or(Value());
  ImGui::PushID(param.name.c_str());
  const bool edited = edit(param, shown);
  ImGui::PopID();
  return edited && coerce(param, shown).transform([&](Value suited) { value = std::move(suited); });
}

}  // namespace lacquer::imgui
