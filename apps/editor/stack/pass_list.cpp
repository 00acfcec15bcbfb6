#include "editor/stack/pass_list.h"

#include <fmt/ranges.h>
#include <lacquer/inspector.h>

#include <algorithm>
#include <ranges>

#include "editor/widgets.h"

namespace lacquer::editor {
namespace {

std::string range_text(std::size_t first, std::size_t last) {
  return first == last ? fmt::to_string(first) : fmt::format("{}–{}", first, last);
}

void time_at_right(double milliseconds) {
  const std::string text = fmt::format("{:.{}f} ms", milliseconds, milliseconds < 10 ? 2 : 0);
  to_right(ImGui::CalcTextSize(text.c_str()).x);
  label(text, color::faint);
}

}  // namespace

PassList::Group& PassList::add(const std::vector<std::string>& effects) {
  const std::size_t number = groups_.empty() ? 1 : groups_.back().last + 1;
  if (groups_.empty() || groups_.back().effects != effects) groups_.push_back({effects, number});
  groups_.back().last = number;
  return groups_.back();
}

void PassList::update(const Stack& stack, std::uint64_t revision, const ExplainDesc& desc,
                      std::span<const PassTime> times) {
  // Planning is too slow for each step of a drag, and rows that come and go would move under the pointer.
  if (ImGui::IsAnyItemActive() && revision_ != 0) return;
  if (std::exchange(revision_, revision) != revision) planned_ = explain(stack, desc).value_or(std::vector<PassInfo>());
  groups_.clear();
  for (const PassTime& time : times) {
    Group& group = add(time.effects);
    group.milliseconds = group.milliseconds.value_or(0) + time.milliseconds;
  }
  if (times.empty())
    for (const PassInfo& pass : planned_) add(pass.effects);

  // A frame may have passes that the stack alone has not, such as a scene's own.
  auto next = planned_.begin();
  for (Group& group : groups_) {
    const auto same = std::ranges::find(next, planned_.end(), group.effects, &PassInfo::effects);
    for (auto pass = same; pass != planned_.end() && pass->effects == group.effects; next = ++pass)
      group.reason = &*pass == &planned_.back() ? "" : pass->reason;
  }
}

std::vector<std::string> PassList::places_of(std::span<const std::string> effects) const {
  std::vector<std::pair<std::string_view, const Group*>> run;
  for (const Group& group : groups_)
    for (const std::string& effect : group.effects) run.emplace_back(effect, &group);

  std::vector<std::string> places(effects.size());
  auto next = run.begin();
  for (std::size_t i = 0; i < effects.size(); ++i) {
    const auto first =
        std::ranges::find_if(next, run.end(), [&](const auto& each) { return each.first == effects[i]; });
    if (first == run.end()) continue;
    const bool has_twin = i + 1 < effects.size() && effects[i + 1] == effects[i];
    for (next = first + 1; !has_twin && next != run.end() && next->first == effects[i];) ++next;
    const std::size_t from = first->second->first, to = next[-1].second->last;
    places[i] = fmt::format("{} {}", from == to ? "Pass" : "Passes", range_text(from, to));
  }
  return places;
}

void PassList::draw() const {
  if (groups_.empty()) return;
  const std::size_t count = groups_.back().last;
  heading(fmt::format("{} pass{}", count, count == 1 ? "" : "es"));
  landmark(fmt::format("passes.{}", count));
  tooltip("Effects that share a pass are fused into one shader, and no picture is stored between them");
  if (groups_[0].milliseconds && groups_.size() > 1)
    time_at_right(
        std::ranges::fold_left(groups_, 0.0, [](double sum, const Group& group) { return sum + *group.milliseconds; }));

  const float indent = px(count < 10 ? 36 : 50);
  for (const Group& group : groups_) {
    label(range_text(group.first, group.last), color::accent);
    ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + indent);
    ImGui::BeginGroup();
    const ImVec2 start = ImGui::GetCursorPos();
    if (group.milliseconds) {
      ImGui::Dummy({});
      time_at_right(*group.milliseconds);
      ImGui::SetCursorPos(start);
    }
    ImGui::PushTextWrapPos(start.x + ImGui::GetContentRegionAvail().x - px(64));
    const auto names = group.effects | std::views::transform(imgui::label_of);
    label(group.effects.empty() ? "Conversion" : fmt::to_string(fmt::join(names, " + ")));
    ImGui::PopTextWrapPos();
    if (!group.reason.empty() && &group != &groups_.back()) {
      ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(4));
      paragraph("Ends here: " + group.reason, color::faint);
    }
    ImGui::EndGroup();
  }
}

}  // namespace lacquer::editor
