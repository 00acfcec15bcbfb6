#include <lacquer/media/image_file.h>
#include <lacquer/morph.h>

#include "base/failure.h"
#include "effects/spec.h"
#include "film.h"

namespace lacquer::cli {
namespace {

/// The picture at another size, with its shape kept.
Image cover(Image picture, Size size, Film& film) {
  if (picture.size == size) return picture;
  Image result{.format = picture.format, .encoding = picture.encoding};
  Stack stack;
  Entry& entry = *unwrap(stack.add(unwrap(Library().add("cover", embedded_source("cli/cover.wgsl")->text))));
  unwrap(entry.set_image("picture", std::make_shared<const Image>(std::move(picture))));
  film.paint(stack, blank_image(size), result, 0);
  return result;
}

Entry& add_morph(Stack& stack, const std::string& text) {
  const Spec spec = read_spec(text);
  if (is_path(spec.use)) return *unwrap(stack.add_spec(text));
  const Result<FilterRef> builtin = FilterRegistry().find(spec.use);
  if (!builtin && stack.library().find(spec.use)) return *unwrap(stack.add_spec(text));
  return *unwrap(stack.add(unwrap(builtin)->effects.back(), spec.settings));
}

}  // namespace

void morph(const MorphArgs& args) {
  Film film(args.film);
  const bool is_one_frame = !film.is_video() && !args.film.frames;
  if (args.progress && !is_one_frame)
    fail(Code::bad_value, {}, "--progress picks one frame, for an image", "a video runs from 0 to 1");
  Stack stack = make_stack({.import_folders = args.import_folders});
  Entry& entry = add_morph(stack, args.spec);
  const Effect& effect = *entry.effect();
  if (!is_morph(effect))
    fail(Code::contract, {}, fmt::format("'{}' is not a morph", effect.name),
         "`lacquer list morphs` shows the built-in ones, and `lacquer new morph NAME` writes one");

  media::ImageFile from = unwrap(media::read_image(args.from, {.convert_to_srgb = true}));
  media::ImageFile to = unwrap(media::read_image(args.to, {.convert_to_srgb = true}));
  const Size size = args.size.value_or(from.image.size);
  const Image source = cover(std::move(from.image), size, film);
  unwrap(entry.set_image(morph_target, std::make_shared<const Image>(cover(std::move(to.image), size, film))));
  const media::Description description{.depth = std::max(from.description.depth, to.description.depth),
                                       .has_alpha = from.description.has_alpha || to.description.has_alpha,
                                       .hdr = from.description.hdr || to.description.hdr};
  // Many transitions darken all four channels at once, and are shown on black.
  if (!description.has_alpha) make_opaque(stack, effect.encoding);
  if (description.hdr && !unwrap(media::output_format(args.film.output, description)).hdr) unwrap(stack.add("tonemap"));

  const auto last = static_cast<double>(std::max<std::size_t>(film.frame_count(), 2) - 1);
  film.write(size, description, effect.has_history, [&](const media::FrameInfo& frame, Image& out) {
    const double progress =
        is_one_frame ? args.progress.value_or(0.5) : std::min(static_cast<double>(frame.index) / last, 1.0);
    unwrap(entry.set(morph_progress, progress));
    film.paint(stack, source, out, is_one_frame ? progress * args.film.duration : frame.time);
  });
}

}  // namespace lacquer::cli
