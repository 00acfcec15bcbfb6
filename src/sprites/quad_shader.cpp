#include <lacquer/quad_shader.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "base/failure.h"
#include "base/paths.h"
#include "base/text.h"
#include "effects/library_state.h"
#include "effects/load_effect.h"
#include "effects/passes.h"
#include "effects/settings.h"
#include "effects/text_files.h"
#include "glsl/assembler.h"
#include "graph/kernel.h"
#include "shader/reflect.h"
#include "shader/transform/link.h"
#include "shader/transform/transforms.h"
#include "shader/wgsl/writer.h"
#include "sprites/quad_stage.h"

namespace lacquer {
namespace {

using namespace sprites;

constexpr std::size_t max_includes = 64;
constexpr std::size_t max_shaders = 1024;
constexpr std::string_view post_shaders[] = {"ambient_tint", "bloom_prefilter", "bloom_blur"};

/// A file that has been read as far as can be done without the other stage's.
struct StageCode {
  SourceRef source;
  wgsl::Shader shader;  ///< Of GLSL, only the comments.
  std::optional<glsl::Unit> glsl;

  /// Null if it has none.
  ir::FunctionRef entry(ir::Stage stage) const {
    const auto found = std::ranges::find(shader.module.functions, stage, &ir::Function::stage);
    return found == shader.module.functions.end() ? nullptr : *found;
  }
};

/// Each file is read once, so that libraries need no guards and cannot form a cycle.
glsl::Unit preprocess_with_includes(const SourceRef& source, FileVersions& files) {
  std::error_code ignored;
  std::set seen{std::filesystem::weakly_canonical(source->name, ignored)};
  return glsl::preprocess({{source}}, [&](const Location& written) -> SourceRef {
    const std::string path = find_near(written.source->name, written.text());
    if (!seen.insert(std::filesystem::weakly_canonical(path, ignored)).second) return nullptr;
    if (seen.size() > max_includes + 1)
      fail(Code::limit, written, fmt::format("a shader can include {} files", max_includes));
    const Result<SourceRef> read = capture([&] { return files.read_source(path); });
    if (!read) fail(Code::import, written, fmt::format("cannot include '{}': {}", path, read.error().message));
    return *read;
  });
}

StageCode read_code(const SourceRef& source, const LibraryDesc& desc, FileVersions& files) {
  if (!to_lower(source->name).ends_with(".wgsl")) {
    glsl::Unit unit = preprocess_with_includes(source, files);
    return {source, glsl::with_comments(unit.comments), std::move(unit)};
  }
  std::vector<std::string> imported;
  Result<wgsl::Shader> shader = capture(
      [&] { return read_with_inputs(source, {.import_folders = desc.import_folders, .dependencies = &imported}); });
  for (const std::string& path : imported) files.add(path);
  return {source, unwrap(std::move(shader))};
}

void check_bindings(const ir::Module& module) {
  const auto is_view = [](const ir::Variable& global) { return is_embedded(global.where) && global.name == "view"; };
  for (const ir::VariableRef& global : ir::bindings_of(module)) {
    if (global->binding->group > 0 || (global->binding->binding > settings_binding.binding && !is_view(*global)))
      fail(Code::contract, global->where, fmt::format("a quad cannot be given '{}'", global->name),
           "in @group(0), binding 0 is its atlas, 1 the sampler and 2 the settings; import `view` from lacquer::quad");
  }
  for (const ir::VariableRef& global : ir::bindings_of(module.functions[0]))
    if (global->type.is_handle()) fail(Code::unsupported, global->where, "only the fragment stage can read the atlas");
}

bool names_its_space(std::span<const Location> comments) {
  for (Annotation& line : Annotation::find_all(comments))
    if (line.is("effect") && to_lower(line.rest()).contains("space=")) return true;
  return false;
}

QuadShaderRef make_shader(const QuadShaderDesc& desc, const StageCode& fragment,
                          const std::optional<StageCode>& vertex) {
  wgsl::Shader shader = fragment.shader;
  if (vertex && vertex->glsl) {
    for (const Location& comment : vertex->shader.comments)  // Both may include one file.
      if (!std::ranges::contains(fragment.shader.comments, comment.text(), &Location::text))
        shader.comments.push_back(comment);
  }
  const std::vector<ParamName> params = param_names(shader.comments);
  Injector inputs(shader, fragment.source);
  const auto stage_of = [&](const StageCode& code, ir::Stage stage) {
    if (code.glsl) return glsl_stage(*code.glsl, stage, params, inputs);
    if (!code.entry(stage))
      fail(Code::contract, {code.source},
           fmt::format("the shader has no @{} entry point", stage == ir::Stage::vertex ? "vertex" : "fragment"));
    return wgsl_stage(ir::resolve_overrides(code.entry(stage)));
  };
  std::optional<QuadStage> first;
  if (vertex || fragment.entry(ir::Stage::vertex)) first = stage_of(vertex ? *vertex : fragment, ir::Stage::vertex);
  shader.module.functions = join_stages(first, stage_of(fragment, ir::Stage::fragment));
  inputs.finish();

  Declarations declared = read_declarations(shader.comments);
  if (!declared.images.empty()) fail(Code::unsupported, declared.images[0].name, "a quad has one texture, its atlas");
  if (fragment.glsl && !names_its_space(shader.comments)) declared.effect.encoding.space = ColorSpace::srgb;
  const ir::VariableRef settings = find_settings(shader.module);
  for (ir::FunctionRef& entry : shader.module.functions) entry = ir::unroll_loops(graph::prepare(entry));
  const ir::Module linked = ir::link(shader.module.functions);
  check_bindings(linked);

  const bool is_post = std::ranges::contains(post_shaders, desc.id);
  return std::make_shared<const QuadShader>(desc.id,
                                            desc.blend.value_or(is_post ? QuadBlend::alpha : QuadBlend::additive),
                                            describe_params(settings, declared), declared.effect.encoding,
                                            wgsl::write(linked), settings ? ir::size_of(settings->type) : 0);
}

QuadShaderDesc read_desc(const Field& table) {
  const auto path_of = [&](const Field& field) {
    field.path();  // Refuses what cannot be one.
    return find_near(table.where().source->name, field.string());
  };
  table.allow_only({"id", "vert", "frag", "blend"});
  QuadShaderDesc desc{.id = table.at("id").string(), .fragment = path_of(table.at("frag"))};
  if (trim(desc.id).empty()) table.at("id").refuse("a name");
  if (const auto vertex = table.find("vert")) desc.vertex = path_of(*vertex);
  if (const auto blend = table.find("blend")) desc.blend = static_cast<QuadBlend>(blend->one_of({"additive", "alpha"}));
  return desc;
}

/// `read` gives the source at a path.
QuadShaderRef read_stages(const QuadShaderDesc& desc, const LibraryDesc& library, FileVersions& files,
                          const std::function<SourceRef(const std::string&)>& read) {
  const StageCode fragment = read_code(read(desc.fragment), library, files);
  if (desc.vertex.empty() || (desc.vertex == desc.fragment && !fragment.glsl)) return make_shader(desc, fragment, {});
  return make_shader(desc, fragment, read_code(read(desc.vertex), library, files));
}

/// Nothing for a list that is missing or faulty.
std::vector<QuadShaderDesc> listed_in(const std::string& path, FileVersions& files) {
  std::vector<QuadShaderDesc> descs;
  std::ignore = capture([&] {
    const Field root = parse_toml(files.read_source(path));
    for (const Field& table : root.entries("shader")) descs.push_back(read_desc(table));
  });
  return descs;
}

}  // namespace

Result<QuadShaderRef> load_quad_shader(const QuadShaderDesc& desc, const Library& library) {
  Library::State& state = library.state();
  const std::string key = fmt::format("{:?} {:?} {:?} {}", desc.id, desc.fragment, desc.vertex,
                                      desc.blend ? std::to_underlying(*desc.blend) : -1);
  return capture([&] {
    return state.cached(Library::State::Kind::quad_shader, key, [&](FileVersions& files) {
      return read_stages(desc, state.desc, files, [&](const std::string& path) { return files.read_source(path); });
    });
  });
}

Result<QuadShaderRef> compile_quad_shader(const ShaderText& text, const Library& library) {
  const auto is_edited = [&](const std::string& path) {
    std::error_code ignored;
    return std::filesystem::equivalent(path, text.name, ignored);
  };
  return capture([&] {
    FileVersions& files = unsaved_files(library, "quad", text);
    const auto read = [&](const std::string& path) {
      return is_edited(path) ? source_of(text) : files.read_source(path);
    };
    for (const QuadShaderDesc& desc : listed_in(find_near(std::string(text.name), "shaders.toml"), files))
      if (is_edited(desc.fragment) || is_edited(desc.vertex))
        return read_stages(desc, library.state().desc, files, read);
    return QuadShaderRef();
  });
}

Result<std::vector<QuadShaderRef>> load_quad_shaders(const std::string& path, const Library& library) {
  return capture([&] {
    const Field root = parse_toml(cached_text(library, path));
    root.allow_only({"shader", "version"});
    std::vector<QuadShaderRef> shaders;
    for (const Field& table : root.entries("shader")) {
      if (shaders.size() == max_shaders)
        fail(Code::limit, table.where(), fmt::format("a file can list {} shaders", max_shaders));
      const QuadShaderDesc desc = read_desc(table);
      if (std::ranges::contains(shaders, desc.id, &QuadShader::id))
        fail(Code::bad_value, table.at("id").where(), fmt::format("there is already a shader '{}'", desc.id));
      shaders.push_back(unwrap(load_quad_shader(desc, library), table.where()));
    }
    return shaders;
  });
}

const std::vector<QuadShaderRef>& builtin_quad_shaders() {
  static const std::vector<QuadShaderRef> shaders = [] {
    std::vector<QuadShaderRef> all;
    FileVersions none;
    for (const char* id : {"glow", "emissive"})
      all.push_back(make_shader({id}, read_code(embedded_source(fmt::format("sprites/{}.wgsl", id)), {}, none), {}));
    return all;
  }();
  return shaders;
}

}  // namespace lacquer
