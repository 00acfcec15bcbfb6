#include "editor/shell/theme.h"

#include <lacquer/installation.h>

namespace lacquer::editor {
namespace {

ImFont* load_font(std::string_view name) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  ImFontConfig config;
  config.Flags = ImFontFlags_NoLoadError;
  const std::filesystem::path path = find_installed("share/lacquer/fonts", LACQUER_FONT_FOLDER) / name;
  ImFont* font = atlas.AddFontFromFileTTF(path.c_str(), 0, &config);
  return font ? font : atlas.AddFontDefaultVector();
}

void set_colors(ImGuiStyle& style) {
  using namespace color;
  const auto set = [&](ImU32 value, std::initializer_list<ImGuiCol> places) {
    for (const ImGuiCol place : places) style.Colors[place] = ImGui::ColorConvertU32ToFloat4(value);
  };
  set(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_Tab, ImGuiCol_TabDimmed, ImGuiCol_BorderShadow});
  set(backdrop, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg});
  set(color::panel, {ImGuiCol_TabSelected, ImGuiCol_TabDimmedSelected});
  set(raised,
      {ImGuiCol_PopupBg, ImGuiCol_TabHovered, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TableHeaderBg});
  set(control, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_Border, ImGuiCol_Separator,
                ImGuiCol_ScrollbarGrab, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
  set(hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
                ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ResizeGrip});
  set(with_alpha(accent, 0.4F), {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg,
                                 ImGuiCol_SeparatorHovered, ImGuiCol_ResizeGripHovered});
  set(accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_TabSelectedOverline,
               ImGuiCol_NavCursor, ImGuiCol_DragDropTarget, ImGuiCol_TextLink, ImGuiCol_PlotHistogram,
               ImGuiCol_SeparatorActive, ImGuiCol_ScrollbarGrabActive, ImGuiCol_ResizeGripActive});
  set(control, {ImGuiCol_CheckboxSelectedBg});
  set(text, {ImGuiCol_Text});
  set(faint, {ImGuiCol_TextDisabled});
  set(with_alpha(backdrop, 0.7F), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace

Fonts load_fonts() { return {load_font("Ubuntu-R.ttf"), load_font("Ubuntu-M.ttf"), load_font("UbuntuMono-R.ttf")}; }

void apply_theme(float scale) {
  ImGuiStyle& style = ImGui::GetStyle();
  style = {};
  style.FontSizeBase = 16;
  style.WindowPadding = {12, 10};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {8, 6};
  style.ItemInnerSpacing = {6, 4};
  style.ScrollbarSize = 11;
  style.GrabMinSize = 8;
  style.WindowBorderSize = style.TabBarBorderSize = 0;
  style.TabBarOverlineSize = 2;
  style.WindowRounding = style.ChildRounding = style.PopupRounding = 7;
  style.FrameRounding = style.GrabRounding = style.TabRounding = 4;
  set_colors(style);
  style.ScaleAllSizes(scale);
  style.FontScaleDpi = scale;
}

}  // namespace lacquer::editor
