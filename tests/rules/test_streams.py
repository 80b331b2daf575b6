from tetris_ecs.rules.streams import Streams


def test_a_stream_is_splitmix64():
    streams = Streams(0)
    streams.states["known"] = 1234567
    outputs = [streams.roll("known", 1 << 64) for _ in range(2)]
    assert outputs == [6457827717110365317, 3203168211198807973]


def test_rolls_on_one_stream_leave_the_others_alone():
    quiet, busy = Streams(5), Streams(5)
    busy.roll("other", 6)
    assert [quiet.roll("deal", 99) for _ in range(9)] == [busy.roll("deal", 99) for _ in range(9)]
