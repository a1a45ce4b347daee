"""Winning lines in the API's dialect, for games with auto-play on."""

_LINES = {
    1: (
        "6a 6b 7c 7d 7b d6 86 8d 83 8h 8h 81 c8 d8 5c 5d 5h 1h 4h d2 5d 18 13 58 15 1h 5h 47 45 "
        "d4 54 61 6h 2h 2d 25 26 2h ch d6 2c 2d 8h 3h 7a 7b 82 8h 6h 1h 37 3h 38 3h 6h 36 3h 4h "
        "1h 43 4h bh 4b 1h ah 1a "
    ),
    2: (
        "1h 4a 4b 2c 1d 46 54 5h 23 58 52 a5 82 dh 7a 7d 72 bh 63 6b 6h ch 6c 4h 46 4h 24 2h 1h "
        "c3 1c 4h 3h 2h 2h 34 3h 2h ch 2c 2h 1h 7h 31 37 3h 8h dh 7h 5h 5d 8h ah 8b 3a 31 "
    ),
    5: (
        "2h 1a 1b 1c a1 18 4a 1d 14 43 4b 41 4h b2 7b 7h c5 b4 61 6c 6b 6h b4 5b 5h a4 1a 1h c5 "
        "85 64 a8 51v5 5h 4h 7c 7a 7h 56 53 5h 35 3h 8h a8 3a 3h 3h 3h d5 4d 4h d3 34 3d 3h 23 "
        "2h ch 2h 34 2c 23 24 87 82 81 8h 6h 4h "
    ),
    617: (
        "7a 7b 7c b7 2b 2d 12 83 d2 71 83 4d 46 42 74 a7 87 8a d8 48 4d 4h 14 1h d7 16 46 21 a4 "
        "2d 24 2a 8h 6h d6 3c 3d 32 d2 c2 3d 3c 38 6h 6h 63 6h 1h a3 5a 5h 6h dh 5d 56 5h dh ch "
        "1h 2h 1d 1h bh 1c 1b "
    ),
    738291: "7a 86 78 7b 3h 1h 2h 32 3c 86 38 34 73 27v2 25 82 83 62 48v2 4d 18 6b 67 54v2",
}

WINNING_LINES = {deal: line.split() for deal, line in _LINES.items()}
