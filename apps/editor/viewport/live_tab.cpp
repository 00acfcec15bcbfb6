#include "editor/viewport/live_tab.h"

namespace lacquer::editor {

LiveTab::LiveTab(Workbench& workbench, Document opened, std::vector<const char*> pages)
    : Tab(workbench, std::move(opened)),
      form(workbench),
      viewport(workbench),
      pages_(std::move(pages)),
      probe_(bench.library) {
  pages_.push_back("Text");
}

Result<> LiveTab::adopt(const std::string& text) {
  return load(text).transform([&] {
    subject().touch();
    form.folder = document.path().parent_path();
    if (auto parsed = text_page() > 0 ? TomlText::parse(text) : std::nullopt) form.toml = *std::move(parsed);
  });
}

void LiveTab::follow_document() {
  const bool is_first = loaded_ == 0;
  const bool is_edited = std::exchange(loaded_, document.revision()) != document.revision();
  if (!std::exchange(files_changed_, false) && !is_edited) return;
  const Result<> adopted = adopt(document.text());
  error_ = adopted ? std::nullopt : std::optional(adopted.error());
  editor_.errors.clear();
  if (is_edited) page_before_error_.reset();
  if (!error_) {
    page = std::exchange(page_before_error_, {}).value_or(page);
    return;
  }
  const bool is_here = error_->file == document.path(), is_news = is_first || page != text_page();
  if (is_here) editor_.errors = {*error_};
  if (is_here && is_news) editor_.go_to(std::max(error_->line, 1));
  if (is_news) page_before_error_ = std::exchange(page, text_page());
}

void LiveTab::poll() {
  const std::uint64_t before = probe_.revision();
  bench.watcher.poll(probe_);
  if (probe_.revision() == before) return;
  files_changed_ = true;
  bench.wake();
}

void LiveTab::commit() {
  for (const Form::Edit& edit : std::exchange(form.pending, {})) {
    follow_document();
    if (error_) return;
    TomlText next = form.toml;
    edit.apply(next);
    if (next.text() == document.text()) continue;
    // A control never breaks the file: what the library refuses is not written.
    if (!bench.succeeded(adopt(next.text()))) continue;
    bench.error.reset();
    document.edit(next.text(), edit.label, gesture());
    loaded_ = document.revision();
  }
}

void LiveTab::go_to(int line) {
  page = text_page();
  editor_.go_to(line);
}

void LiveTab::draw() {
  follow_document();
  const auto draw_view = [&] {
    if (has_toolbar()) toolbar("tools", [&] { draw_toolbar(); });
    viewport.draw(subject(), document.path());
  };
  (page == text_page() ? text_ : controls_).draw("live", draw_view, [&] { draw_side(); });
  commit();
}

void LiveTab::draw_side() {
  if (text_page() > 0) {
    toolbar("pages", [&] {
      ImGui::BeginDisabled(error_.has_value());
      segments("page", pages_, page);
      ImGui::EndDisabled();
    });
  }
  if (page == text_page()) return draw_text();
  const PassList* passes = passes_of(page);
  const auto draw_controls = [&] { panel(pages_[page], [&] { draw_page(page); }); };
  passes ? passes_.draw("passes", draw_controls, [&] { panel("passes", [&] { passes->draw(); }); }) : draw_controls();
}

void LiveTab::draw_text() {
  const auto draw_error = [&] {
    if (problem(*error_) && !error_->file.empty())
      error_->file == document.path() ? go_to(std::max(error_->line, 1)) : bench.open(error_->file, error_->line);
    landmark("text.error");
  };
  // Below the text, so that it does not push that about during typing.
  const float height = px(110);
  editor_.draw("text", document, {0, error_ ? -height - ImGui::GetStyle().ItemSpacing.y : 0});
  if (error_) panel("error", draw_error);
}

}  // namespace lacquer::editor
