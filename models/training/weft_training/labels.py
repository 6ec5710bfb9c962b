"""What a pixel of a person's photo can show. The order is the parser's channel order."""

from enum import IntEnum


class Label(IntEnum):
    BACKGROUND = 0
    TOP = 1  # every upper layer; a dress or long coat down to the hips
    SKIN = 2  # neck, chest, belly, arms, legs
    FACE = 3  # with ears, beard and glasses
    HAND = 4
    HAIR = 5  # with head coverings
    LOWER = 6  # with belts, and what hangs below the hips of a dress or long coat
    THING = 7  # held or carried in front: a phone, a bag
