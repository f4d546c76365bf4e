"""Right answers to `box_blur_image`."""

from itertools import accumulate
from typing import Any

Image = list[list[int]]


def _means(sums: list[Any], radius: int) -> Image:
    heights, widths = (
        [min(at + radius + 1, size) - max(at - radius, 0) for at in range(size)]
        for size in (len(sums), len(sums[0]))
    )
    return [
        [
            (2 * total + height * width) // (2 * height * width)
            for total, width in zip(row, widths, strict=True)
        ]
        for row, height in zip(sums, heights, strict=True)
    ]


def quadratic_sums_of_slices(image: Image, radius: int) -> Image:
    if not image or not image[0]:
        return [[] for _ in image]
    sums: list[Any] = image
    for _ in range(2):
        lines = (
            [sum(line[max(at - radius, 0) : at + radius + 1]) for at in range(len(line))]
            for line in sums
        )
        sums = list(zip(*lines, strict=True))
    return _means(sums, radius)


def efficient_running_sums(image: Image, radius: int) -> Image:
    if not image or not image[0]:
        return [[] for _ in image]
    sums: list[Any] = image
    for _ in range(2):
        lines = []
        for line in sums:
            before = [0, *accumulate(line)]
            lines.append(
                [
                    before[min(at + radius + 1, len(line))] - before[max(at - radius, 0)]
                    for at in range(len(line))
                ]
            )
        sums = list(zip(*lines, strict=True))
    return _means(sums, radius)
