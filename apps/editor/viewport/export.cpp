#include "editor/viewport/export.h"

#include <fmt/format.h>
#include <lacquer/inspector.h>

#include <algorithm>
#include <cmath>

#include "editor/file_kind.h"
#include "editor/widgets.h"

namespace lacquer::editor {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// How long frames are drawn for before the window gets one.
constexpr auto turn = 60ms;

const Param size_param{
    .name = "size", .type = ParamType::vec2, .step = 2, .storage = Param::Storage::u32, .components = 2};
const Param seconds_param{.name = "seconds", .min = 0.1, .max = 60, .step = 0.1};
const Param rate_param{.name = "frame_rate", .min = 1, .max = 120, .step = 1};

void field(const Param& param, Value& value) {
  imgui::row(imgui::label_of(param.name));
  imgui::control(param, value);
  landmark("export." + param.name);
}

}  // namespace

Export::Export(Workbench& bench, Subject::Traits traits, const fs::path& beside)
    : bench_(bench),
      traits_(std::move(traits)),
      path_(unused_path(beside.empty() ? "export" : beside, traits_.video.empty() ? ".png" : ".mp4").string()),
      size_{1920.0, 1080.0},
      seconds_(traits_.duration),
      frame_rate_(traits_.frame_rate) {}

Export::~Export() { cancel(); }

void Export::cancel() {
  const std::scoped_lock lock(mutex_);
  cancelled_ = true;
  changed_.notify_all();
}

bool Export::draw(Subject& subject, double time) {
  if (!std::exchange(is_open_, true)) ImGui::OpenPopup("Export");
  ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), 0, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({px(560), 0});
  if (!ImGui::BeginPopupModal("Export", nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) return false;
  const bool goes_on = writer_.valid() ? draw_progress(subject) : draw_settings(time);
  if (!goes_on) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return goes_on;
}

bool Export::draw_settings(double time) {
  const fs::path path = path_.text;
  const bool is_video = media::file_kind(path) == media::FileKind::video;
  imgui::row("Format");
  if (ImGui::BeginCombo("##format", path.extension().c_str())) {
    for (const char* extension : {".png", ".jpg", ".webp", ".tif", ".exr", ".mp4", ".mov", ".webm", ".mkv", ".gif"})
      if (ImGui::Selectable(extension)) path_ = fs::path(path).replace_extension(extension).string();
    ImGui::EndCombo();
  }
  field({.name = "file", .type = ParamType::image}, path_);
  if (!traits_.size) field(size_param, size_);
  if (is_video && traits_.video.empty()) {
    field(seconds_param, seconds_);
    field(rate_param, frame_rate_);
  }

  std::error_code ignored;
  const bool replaces = fs::exists(path, ignored);
  if (replaces) paragraph("That file exists, and would be replaced.", color::warning);
  if (error_) problem(*error_);
  ImGui::Spacing();
  // A name that was typed takes effect as the button goes down, so what the button says is true when it comes up.
  if (accent_button(replaces ? "Replace" : "Export", {px(100), 0}))
    if (const Result<> started = start(time); !started) error_ = started.error();
  landmark("export.start");
  ImGui::SameLine();
  return !ImGui::Button("Cancel", {px(100), 0}) && !ImGui::IsKeyPressed(ImGuiKey_Escape);
}

Result<> Export::start(double time) {
  const Size size = traits_.size.value_or(Size(size_.numbers[0], size_.numbers[1]));
  const bool is_video = media::file_kind(path_.text) == media::FileKind::video;
  const double rate = is_video ? frame_rate_.numbers[0] : traits_.frame_rate;
  const auto count =
      static_cast<std::size_t>(is_video ? std::clamp(std::round(seconds_.numbers[0] * rate), 1.0, 1e7) : 1);
  media::VideoInfo info{.size = size, .frame_rate = rate, .frame_count = count, .description = traits_.description};
  info.description.has_alpha |= traits_.transparent && !is_video;
  media::VideoJob job{.source = info, .output = path_.text};
  if (is_video && !traits_.video.empty()) job.source = traits_.video;
  start_time_ = is_video ? 0 : time;

  const Result<media::OutputFormat> format = media::output_format(job.output, info.description);
  if (!format) return std::unexpected(format.error());
  shot_.hdr = format->hdr;
  return Canvas::create(bench_.device, size, format->format).transform([&](const Canvas& canvas) {
    canvas_ = canvas;
    has_begun_ = cancelled_ = false;
    writer_ = std::async(std::launch::async, [this, job] {
      return media::process_video(job, [this](auto& frame, const Image&, Image& out) { return await(frame, out); });
    });
  });
}

media::Flow Export::await(const media::FrameInfo& frame, Image& image) {
  std::unique_lock lock(mutex_);
  request_ = {frame, &image};
  changed_.notify_all();
  changed_.wait(lock, [&] { return !request_ || cancelled_; });
  request_.reset();
  return cancelled_ ? media::Flow::cancel : media::Flow::proceed;
}

Result<> Export::serve(Subject& subject) {
  std::unique_lock lock(mutex_);
  const auto end = std::chrono::steady_clock::now() + turn;
  while (std::chrono::steady_clock::now() < end &&
         changed_.wait_until(lock, end, [&] { return request_.has_value(); })) {
    const media::FrameInfo& frame = request_->frame;
    if (!std::exchange(has_begun_, true)) subject.forget_history(shot_);
    shot_.time = start_time_ + frame.time;
    const Result<Drawn> drawn = subject.draw(*canvas_, shot_);
    if (drawn == Drawn::provisional) break;
    Result<Image> image = drawn.and_then([&](Drawn) { return canvas_->read(); });
    if (!image) return std::unexpected(image.error());
    *request_->image = *std::move(image);
    if (frame.total) progress_ = static_cast<float>(frame.done + 1) / static_cast<float>(*frame.total);
    request_.reset();
    changed_.notify_all();
  }
  return {};
}

bool Export::draw_progress(Subject& subject) {
  bench_.keep_busy();
  if (!cancelled_ && !bench_.succeeded(serve(subject))) cancel();
  label(fs::path(path_.text).filename().string());
  ImGui::ProgressBar(progress_, {-1, px(8)}, "");
  if (ImGui::Button("Cancel", {px(100), 0}) || ImGui::IsKeyPressed(ImGuiKey_Escape)) cancel();
  if (writer_.wait_for(0s) != std::future_status::ready) return true;

  const Result<media::VideoReport> report = writer_.get();
  if (!report) error_ = report.error();
  if (report && !report->cancelled)
    bench_.tell(fmt::format("Exported {}{}", path_.text, report->warnings.empty() ? "" : ": " + report->warnings[0]));
  return !report;
}

}  // namespace lacquer::editor
