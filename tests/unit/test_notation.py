import numpy as np
import pytest

from patrec.errors import PatrecError
from patrec.notation import parse_integer, parse_matrix, parse_number, parse_vector, write_number

MATRIX = ((1, 0.5), (-2, 3))


@pytest.mark.parametrize(
    "text",
    [
        "[1 .5; -2 3]",
        "S = [1, 0.5;\n     -2, 3];",
        "[1 -2; .5 3]'",
        "[1 ...\n .5\n-2 3]",
        "[1 -2; .5 3].'",
        "[[1, 0.5], [-2, 3]]",
        "[(1, 0.5), (-2, 3)]",
        "((1, 0.5), (-2, 3))",
        "np.matrix([1 .5; -2 3])",
        "1 .5\r-2 3",
        "np.array([[1., 1/2],\n          [-2., 3e0]])",
        "[[ 1.   0.5]\n [-2.   3. ]]",
        "1\t0,5\r\n−2\t3\r\n",
        "\t1 0.5\n\t-2 3",
        "1 0,5\n-2 3",
        "1,0.5\n-2,3",
    ],
)
def test_a_matrix_reads_the_same_however_it_is_written(text):
    assert parse_matrix(text) == MATRIX


def test_a_long_row_that_numpy_wrapped_is_one_row():
    values = np.arange(120).reshape(2, 60) / 4
    assert np.array_equal(parse_matrix(str(values)), values)
    assert np.array_equal(parse_vector(repr(values[0])), values[0])


@pytest.mark.parametrize("text", ["1000", "1,000", "1 000", "1e3"])
def test_a_whole_number_may_have_its_thousands_set_apart(text):
    assert parse_integer(text) == 1000


def test_a_whole_number_with_a_point_before_three_zeros_is_doubtful():
    with pytest.raises(PatrecError, match="could mean 10000 or 10"):
        parse_integer("10.000")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1,234", "could mean 1234 or 1.234"), ("1/0", "zero"), ("nan", "not a"), ("1e999", "large")],
)
def test_a_doubtful_number_is_refused(text, cause):
    with pytest.raises(PatrecError, match=cause):
        parse_number(text)


def test_written_numbers_read_back_exactly():
    values = [
        *np.random.default_rng(0).normal(size=200) * 10.0 ** np.arange(-100, 100),
        5 / 6,
        1e22,
    ]
    assert [parse_number(write_number(value)) for value in values] == values


@pytest.mark.parametrize(
    "text",
    [
        "(3,4)",
        "(3,4)\t0",
        "1/2\t(3, 4)",
        "m = np.array((3,4))\t0,5",
        "[3,\t4,]",
        "[3;4]",
        "c(3,4)",
        "m <- c(3, 4)",
        "m =\n\n     3     4\n",
        "[np.float64(3.0), np.int64(4)]",
        "array([3., 4.], dtype=float32)",
        "3,0 4,0",
    ],
)
def test_a_vector_reads_the_same_however_it_is_written_and_in_whichever_box(text):
    assert parse_vector(text) == (3, 4)


def test_a_matrix_in_two_mirrored_boxes_is_the_whole_matrix():
    assert parse_matrix("1\t((1,.5),(-2,3))\n((1,.5),(-2,3))\t1") == MATRIX


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(3,3\t0", "closing “\\)” is missing"),
        ("3,3)\t0", "outside the brackets"),
        ("[3 3)", "no bracket to open it"),
        ("1(3,3)\t0", "“1” is outside the brackets"),
        ("2[1 2]", "“2” is outside the brackets"),
        ("[1,2 3]", "“1,2” could be one number or two"),
        ("(3,3)\t(4,4)", "not 2 rows of 2"),
        ("(0,5; 1,5)", "decimals with a point"),
        ("(1,05)", "“05” looks like the end of the number before"),
        ("1 000", "“000” looks like the end"),
        ("[1,,2]", "A number is needed"),
        ("[1 2 ... 8 9]", "left out"),
        ("1\t2'", "not a number"),
    ],
)
def test_text_that_would_be_misread_as_a_vector_is_refused(text, cause):
    with pytest.raises(PatrecError, match=cause):
        parse_vector(text)


def test_commas_mean_the_same_in_every_row():
    with pytest.raises(PatrecError, match="Row 2 has 1 numbers"):
        parse_matrix("1,5 2\n2,3")
