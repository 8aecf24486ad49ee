"""The open fonts that numbers, words and icons are drawn from, all of them packaged by Debian."""

from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from scripts.picture_model.dice import Dice

PACKAGES = """fonts-cabin fonts-cantarell fonts-comfortaa fonts-comic-neue fonts-courier-prime
fonts-crosextra-caladea fonts-crosextra-carlito fonts-dejavu fonts-dseg fonts-firacode fonts-font-awesome
fonts-freefont-ttf fonts-hack fonts-inter fonts-jura fonts-karla fonts-lato fonts-league-spartan
fonts-liberation2 fonts-lobster fonts-material-design-icons-iconfont fonts-noto-color-emoji fonts-open-sans
fonts-oxygen fonts-play fonts-quicksand fonts-roboto-unhinted fonts-symbola fonts-terminus fonts-tuffy
fonts-unifont fonts-urw-base35"""
_FAMILIES = """Cabin Cantarell Comfortaa ComicNeue Courier Caladea Carlito DejaVuSans DejaVuSans-Bold
DejaVuSansMono DejaVuSerif DSEG7Classic-B FiraCode FreeSans FreeSerif FreeMono Hack Inter- Jura Karla- Lato-B
Lato-R LeagueSpartan LiberationSans LiberationSerif LiberationMono lobster OpenSans Oxygen Play Quicksand
Roboto- Roboto-B Terminus Tuffy unifont.otf NimbusSans NimbusRoman URWGothic URWBookman C059 P052 Z003"""
_ROOT = Path("/usr/share/fonts")
AWESOME, MATERIAL, SYMBOLA = "fontawesome-webfont", "MaterialIcons-Regular", "Symbola"
EMOJI = "NotoColorEmoji"


@cache
def find_fonts(family: str) -> list[Path]:
    found = sorted(
        path
        for path in _ROOT.rglob(f"{family}*")
        if path.suffix in (".ttf", ".otf") and not any(word in path.name for word in ("Thin", "ExtraLight"))
    )
    if not found:
        raise SystemExit(f"No font is named {family}. Install these: {' '.join(PACKAGES.split())}")
    return found


def choose_font(dice: Dice) -> Path:
    """Any font for text, though seldom a slanted one."""
    paths = find_fonts(dice.choice(_FAMILIES.split()))
    slanted = ["Italic" in path.name or "Oblique" in path.name for path in paths]
    return dice.choices(paths, [0.2 if each else 1 for each in slanted])[0]


@cache
def load_font(path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def draw_mask(path: Path, text: str, weight: int = 0, size: int = 56) -> Image.Image:
    """The shape of a short text, cropped to its ink."""
    mask = Image.new("L", (size * (len(text) + 2), size * 3))
    ImageDraw.Draw(mask).text((size, size), text, 255, load_font(path, size), stroke_width=weight)
    return mask.crop(mask.getbbox() or (0, 0, 1, 1))


@cache
def draw_emoji(character: str) -> Image.Image:
    picture = Image.new("RGBA", (140, 140))
    font = load_font(find_fonts(EMOJI)[0], 109)  # The one size that its bitmaps have.
    ImageDraw.Draw(picture).text((0, 0), character, font=font, embedded_color=True)
    return picture.crop(picture.getbbox()).reduce(2)


def draw_icon(dice: Dice) -> Image.Image:
    """The shape of some icon of a toolbar."""
    return draw_mask(find_fonts(AWESOME)[0], chr(dice.randrange(0xF040, 0xF0FF)))
