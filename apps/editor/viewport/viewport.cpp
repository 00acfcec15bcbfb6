#define IMGUI_DEFINE_MATH_OPERATORS
#include "editor/viewport/viewport.h"

#include <fmt/format.h>
#include <imgui_internal.h>
#include <wgpu.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "editor/viewport/export.h"
#include "editor/widgets.h"

namespace lacquer::editor {
namespace {

/// In seconds.
constexpr double draft_budget = 0.04;
constexpr double pause_before_refining = 0.25;
constexpr int largest_divisor = 6;
/// A fused pass is looked for so many times, after ever longer waits.
constexpr int most_retries = 4;

float density() { return ImGui::GetIO().DisplayFramebufferScale.x; }

Size divided(Size size, int divisor) {
  return {(size.width + divisor - 1) / divisor, (size.height + divisor - 1) / divisor};
}

/// Whether a change is likely to be followed by another at once.
bool is_steering() {
  for (int key = ImGuiKey_NamedKey_BEGIN; key < ImGuiKey_NamedKey_END; ++key)
    if (ImGui::IsKeyDown(static_cast<ImGuiKey>(key))) return true;  // The mouse's buttons and wheel are among them.
  return false;
}

void draw_checkerboard(const Area& area) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 min = ImMax(area.min, list.GetClipRectMin()), max = ImMin(area.max, list.GetClipRectMax());
  const float side = ImFloor(px(12));
  list.AddRectFilled(min, max, color::raised);
  for (int row = 0; min.y + side * row < max.y; ++row) {
    for (int column = row % 2; min.x + side * column < max.x; column += 2) {
      const ImVec2 corner = min + ImVec2(column, row) * side;
      list.AddRectFilled(corner, ImMin(corner + ImVec2(side, side), max), color::hovered);
    }
  }
}

}  // namespace

Viewport::Viewport(Workbench& bench) : bench_(bench), shrinker_(bench.device, {.offline = true}) {}
Viewport::~Viewport() = default;

void Viewport::draw(Subject& subject, const std::filesystem::path& file) {
  const Subject::Traits traits = subject.traits();
  advance(traits);
  constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
  ImGui::PushID(this);
  ImGui::PushStyleColor(ImGuiCol_ChildBg, color::backdrop);
  const bool is_shown =
      ImGui::BeginChild("picture", {0, -toolbar_height() - ImGui::GetStyle().ItemSpacing.y}, 0, fixed);
  ImGui::PopStyleColor();
  if (is_shown) draw_picture(subject, traits);
  ImGui::EndChild();

  toolbar("bar", [&] { draw_bar(traits, file); });
  if (export_ && !export_->draw(subject, time)) export_.reset();
  ImGui::PopID();
}

void Viewport::advance(const Subject::Traits& traits) {
  // Time stands still while the tab is hidden.
  const double passed = std::min(bench_.now - std::exchange(last_tick_, bench_.now), 0.25);
  if (!playing || bench_.offline || export_) return;
  time = std::fmod(time + passed, std::max(traits.duration, 1e-3));
  bench_.wake();
}

void Viewport::draw_picture(Subject& subject, const Subject::Traits& traits) {
  Area frame{ImGui::GetCursorScreenPos()};
  frame.max = frame.min + ImMax(ImFloor(ImGui::GetContentRegionAvail()), {1, 1});
  compares_ &= traits.has_before;
  if (compares_) drag_divider(frame);
  ImGui::SetCursorScreenPos(frame.min);
  ImGui::InvisibleButton("mouse", frame.size(), ImGuiButtonFlags_MouseButtonMask_);
  frame.hovered = ImGui::IsItemHovered();
  frame.held = ImGui::IsItemActive();

  const bool pans = !traits.reads_pointer || !ImGui::IsMouseDown(ImGuiMouseButton_Left);
  const Area area = traits.size ? place(*traits.size, frame, pans) : frame;
  landmark("viewport", area.min, area.max);
  if (frame.hovered && !ImGui::GetIO().WantTextInput && ImGui::IsKeyPressed(ImGuiKey_Space, false)) playing = !playing;
  if (traits.reads_pointer) follow_pointer(subject, area);
  subject.interact(area);
  if (!export_)
    update(subject, traits, traits.size.value_or(Size(frame.size().x * density(), frame.size().y * density())));

  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (traits.transparent) draw_checkerboard(area);
  const float divide = compares_ ? ImFloor(ImLerp(frame.min.x, frame.max.x, divider_)) : frame.min.x;
  list.PushClipRect({divide, frame.min.y}, frame.max, true);
  show(after_, area);
  list.PopClipRect();
  if (compares_) {
    list.PushClipRect(frame.min, {divide, frame.max.y}, true);
    show(before_, area);
    list.PopClipRect();
    draw_divider(area, frame);
  }
  subject.overlay(area);
  if (error_) badge(error_->message, {frame.min.x + px(8), frame.max.y - px(8)}, {0, 1}, color::error);
}

void Viewport::drag_divider(const Area& frame) {
  ImGui::SetCursorScreenPos({ImLerp(frame.min.x, frame.max.x, divider_) - px(8), frame.min.y});
  ImGui::InvisibleButton("divider", {px(16), frame.size().y});
  landmark("viewport.divider");
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (ImGui::IsItemActive()) divider_ = ImSaturate((ImGui::GetMousePos().x - frame.min.x) / frame.size().x);
}

void Viewport::draw_divider(const Area& area, const Area& frame) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float x = ImFloor(ImLerp(frame.min.x, frame.max.x, divider_));
  const float top = std::max(area.min.y, frame.min.y), bottom = std::min(area.max.y, frame.max.y);
  list.AddRectFilled({x - px(1), top}, {x + px(1), bottom}, color::text);
  list.AddCircleFilled({x, (top + bottom) / 2}, px(11), color::text);
  draw_icon(Icon::sideways, {x, (top + bottom) / 2}, px(14), color::backdrop);
  badge("Before", {x - px(10), top + px(10)}, {1, 0});
  badge("After", {x + px(10), top + px(10)});
}

Area Viewport::place(Size size, const Area& frame, bool pans) {
  const ImGuiIO& io = ImGui::GetIO();
  const ImVec2 whole = ImVec2(size.width, size.height) / density(), centre = (frame.min + frame.max) / 2;
  const float fit = std::min(frame.size().x / whole.x, frame.size().y / whole.y);
  if (frame.hovered && io.MouseWheel != 0) {
    const float before = zoom_.value_or(fit);
    zoom_ = std::clamp(before * std::pow(1.25F, io.MouseWheel), std::min(fit, 1.0F) / 4, std::max(fit, 64.0F));
    pan_ = ImLerp(io.MousePos - centre, pan_, *zoom_ / before);  // What is under the pointer stays there.
  }
  if (frame.held && pans && zoom_) pan_ += io.MouseDelta;
  if (frame.hovered && pans && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
    zoom_ = zoom_ ? std::nullopt : std::optional(1.0F);

  shown_zoom_ = zoom_.value_or(fit);
  const ImVec2 extent = ImMax(ImFloor(whole * shown_zoom_ + ImVec2(0.5F, 0.5F)), {1, 1});
  pan_ = zoom_ ? ImClamp(pan_, extent / -2, extent / 2) : ImVec2();
  const ImVec2 min = ImFloor(centre + pan_ - extent / 2);
  return {min, min + extent, frame.hovered, frame.held};
}

void Viewport::follow_pointer(Subject& subject, const Area& area) {
  const bool down = area.held && ImGui::IsMouseDown(ImGuiMouseButton_Left);
  if (!down && !(pointer_ && pointer_->down)) return;
  const ImVec2 at = (ImGui::GetMousePos() - area.min) / area.size();
  if (!pointer_ || pointer_->x != at.x || pointer_->y != at.y || pointer_->down != down) subject.touch();
  pointer_ = {at.x, at.y, down};
}

void Viewport::update(Subject& subject, const Subject::Traits& traits, Size size) {
  // A slow picture is not improved while the user is busy, since the window would wait for it.
  if (redraw_at_ && divisor_ > 1 && !ImGui::GetCurrentContext()->InputEventsTrail.empty())
    redraw_at_ = std::max(*redraw_at_, bench_.now + pause_before_refining);
  const Key key{subject.revision(), time, size, compares_};
  if (std::exchange(key_, key) != key) {
    retries_ = 0;
    const bool goes_on = playing || is_steering();
    render(subject, size, goes_on && !traits.needs_its_size && !bench_.offline ? divisor_ : 1);
  } else if (redraw_at_ && bench_.now >= *redraw_at_) {
    render(subject, size, 1);
  }
  if (drawn_ == Drawn::provisional && redraw_at_ <= bench_.now) bench_.keep_busy();
  if (redraw_at_) bench_.wake(*redraw_at_ - bench_.now);
}

void Viewport::render(Subject& subject, Size size, int divisor) {
  const auto finish = [&] {
    wgpuDevicePoll(bench_.device.handle(), true, nullptr);
    return std::chrono::steady_clock::now();
  };
  const auto start = finish();
  Result<Drawn> drawn = render(subject, after_, divided(size, divisor), Shot::Use::shown);
  if (drawn && compares_)
    drawn = render(subject, before_, divided(size, divisor), Shot::Use::before).transform([&](Drawn other) {
      return std::max(*drawn, other);
    });
  const double seconds = std::chrono::duration<double>(finish() - start).count();

  // The margins keep the size from changing in every frame.
  const double share = seconds / draft_budget;
  if (divisor == 1 || share > 1.6 || share < 0.25)
    divisor_ = std::clamp(static_cast<int>(std::ceil(divisor * std::sqrt(share) - 0.2)), 1, largest_divisor);

  error_ = drawn ? std::nullopt : std::optional(drawn.error());
  drawn_ = drawn.value_or(Drawn::settled);
  redraw_at_.reset();
  if (divisor > 1)
    redraw_at_ = bench_.now + seconds + pause_before_refining;
  else if (drawn_ == Drawn::provisional)
    redraw_at_ = bench_.now;
  else if (drawn_ == Drawn::unfused && retries_ < most_retries)
    redraw_at_ = bench_.now + seconds + 0.1 * (1 << retries_++);
}

Result<Drawn> Viewport::render(Subject& subject, Picture& picture, Size size, Shot::Use use) {
  const bool fits = !picture.levels.empty() && picture.levels[0].texture().size == size;
  const Result<Canvas> canvas = fits ? picture.levels[0] : Canvas::create(bench_.device, size);
  Shot shot{.use = use, .time = time};
  if (pointer_) shot.pointer = {pointer_->x * size.width, pointer_->y * size.height, pointer_->down};
  Result<Drawn> drawn = canvas.and_then([&](const Canvas& target) { return subject.draw(target, shot); });
  if (!drawn) return drawn;
  if (!fits) picture.levels = {*canvas};
  picture.fresh = 1;
  return drawn;
}

void Viewport::show(Picture& picture, const Area& area) {
  if (picture.levels.empty()) return;
  const auto zoom_of = [&](std::size_t level) {
    return area.size().x * density() / static_cast<float>(picture.levels[level].texture().size.width);
  };
  std::size_t level = 0;
  for (; zoom_of(level) < 0.6F; ++level) {
    if (level + 1 < picture.fresh) continue;
    const FrameTexture source = picture.levels[level].texture();
    if (level + 1 == picture.levels.size()) {
      const Result<Canvas> half = Canvas::create(bench_.device, divided(source.size, 2));
      if (!half) break;
      picture.levels.push_back(*half);
    }
    const auto halve = [&](WGPUCommandEncoder encoder, const FrameTexture& target) {
      const Frame frame{.source = source, .target = target, .view = static_cast<std::uint32_t>(level)};
      return shrinker_.record(encoder, Stack(bench_.library), frame).transform([](auto&&) {});
    };
    if (!picture.levels[level + 1].draw(halve)) break;
    ++picture.fresh;
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const bool shows_pixels = zoom_ >= 2 && picture.levels[0].texture().size == key_.size;
  if (shows_pixels) list.AddCallback(ImGui::GetPlatformIO().DrawCallback_SetSamplerNearest);
  list.AddImage(bench_.ui.image(picture.levels[level].texture()), area.min, area.max);
  if (shows_pixels) list.AddCallback(ImGui::GetPlatformIO().DrawCallback_SetSamplerLinear);
}

void Viewport::draw_bar(const Subject::Traits& traits, const std::filesystem::path& file) {
  if (icon_button(playing ? Icon::pause : Icon::play, "viewport.play", playing ? "Pause (Space)" : "Play (Space)"))
    playing = !playing;
  const float gap = px(4), button = ImGui::GetFrameHeight() + gap, zoom = px(60);
  const float buttons = button + (traits.has_before ? button : 0) + (traits.size ? zoom + gap : 0);
  ImGui::SameLine(0, gap);
  draw_scrubber(traits, ImGui::GetContentRegionAvail().x - buttons);
  if (traits.size) {
    ImGui::SameLine(0, gap);
    if (ImGui::Button(zoom_ ? fmt::format("{:.0f}%###zoom", 100 * shown_zoom_).c_str() : "Fit###zoom", {zoom, 0}))
      ImGui::OpenPopup("zooms");
    tooltip(fmt::format("{} x {}. The wheel zooms, a drag pans, and a double click fits", traits.size->width,
                        traits.size->height));
    draw_zoom_menu();
  }
  if (traits.has_before) {
    ImGui::SameLine(0, gap);
    if (icon_button(Icon::compare, "viewport.compare", "Before and after", compares_)) compares_ = !compares_;
  }
  ImGui::SameLine(0, gap);
  if (icon_button(Icon::save, "viewport.export", "Export an image or a video"))
    export_ = std::make_unique<Export>(bench_, traits, file);
}

void Viewport::draw_zoom_menu() {
  if (!ImGui::BeginPopup("zooms")) return;
  if (ImGui::MenuItem("Fit")) zoom_.reset();
  for (const int percent : {50, 100, 200, 400, 800})
    if (ImGui::MenuItem(fmt::format("{}%", percent).c_str())) zoom_ = static_cast<float>(percent) / 100;
  ImGui::EndPopup();
}

void Viewport::draw_scrubber(const Subject::Traits& traits, float width) {
  const float clock = px(58), knob = px(6);
  ImGui::InvisibleButton("scrubber", {std::max(width - clock, 3 * knob), ImGui::GetFrameHeight()});
  landmark("viewport.time");
  const ImVec2 min = ImGui::GetItemRectMin(), max = ImGui::GetItemRectMax();
  const float left = min.x + knob, right = max.x - knob, y = ImFloor((min.y + max.y) / 2);
  if (ImGui::IsItemActive()) {
    const double share = ImSaturate((ImGui::GetMousePos().x - left) / (right - left));
    time = std::round(share * traits.duration * traits.frame_rate) / traits.frame_rate;
    playing = false;
  }
  const float x = ImLerp(left, right, ImSaturate(static_cast<float>(time / std::max(traits.duration, 1e-3))));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({left, y - px(2)}, {right, y + px(2)}, color::control, px(2));
  list.AddRectFilled({left, y - px(2)}, {x, y + px(2)}, color::accent, px(2));
  list.AddCircleFilled({x, y}, knob, ImGui::IsItemHovered() || ImGui::IsItemActive() ? color::accent : color::text);

  ImGui::SameLine(0, 0);
  ImGui::Dummy({clock, ImGui::GetFrameHeight()});
  ImGui::PushStyleColor(ImGuiCol_Text, color::faint);
  ImGui::RenderTextClipped(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                           fmt::format("{:.{}f} s", time, time < 100 ? 2 : 0).c_str(), nullptr, nullptr, {0.5F, 0.5F});
  ImGui::PopStyleColor();
}

}  // namespace lacquer::editor
