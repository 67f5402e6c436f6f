"""Written as in a notebook: only the decorator and the arguments are Pizarra's."""

import matplotlib.pyplot as plt
import numpy as np
from scipy import signal

import pizarra as pz


@pz.widget
def alias(frequency=pz.Slider(0.5, 12.0, 9.0, step=0.1, unit="Hz")):
    rate = 10
    seems = frequency - rate * round(frequency / rate)
    t, samples = np.linspace(0, 1, 600), np.arange(rate + 1) / rate

    plt.plot(t, np.sin(2 * np.pi * frequency * t), color="gray", linewidth=1, label="Signal")
    plt.plot(t, np.sin(2 * np.pi * seems * t), "C1", label="Alias")
    plt.stem(samples, np.sin(2 * np.pi * frequency * samples), basefmt=" ", label="Samples")
    plt.xlabel("Time (s)")
    plt.ylim(-1.1, 1.6)
    plt.legend(loc="upper center", ncols=3)
    print(f"{frequency:.1f} Hz seems to be {abs(seems):.1f} Hz")


@pz.widget
def spectrogram(window=pz.Slider(32, 512, 128, step=32), noise=pz.Slider(0.0, 2.0, 0.2)):
    rate = 2000
    t = np.arange(2 * rate) / rate
    x = signal.chirp(t, 50, 2, 800, method="quadratic") + np.sin(2 * np.pi * 400 * t)
    x += noise * np.random.default_rng(0).standard_normal(t.size)
    frequencies, times, power = signal.spectrogram(x, rate, "hann", window, window // 2)

    plt.pcolormesh(times, frequencies, 10 * np.log10(power), shading="gouraud", vmin=-60)
    plt.colorbar(label="Power (dB)")
    plt.xlabel("Time (s)")
    plt.ylabel("Frequency (Hz)")
    plt.show()


@pz.widget
def butterworth(order=pz.Slider(1, 8, 2), cutoff=pz.Slider(2.0, 40.0, 8.0, unit="Hz")):
    rate = 200
    t = np.arange(2 * rate) / rate
    x = signal.square(2 * np.pi * t) + 0.4 * np.random.default_rng(0).standard_normal(t.size)
    sections = signal.butter(order, cutoff, fs=rate, output="sos")
    frequencies, response = signal.sosfreqz(sections, np.geomspace(1, 90, 200), fs=rate)

    figure, (gain, wave) = plt.subplots(1, 2, figsize=(11, 4))
    gain.semilogx(frequencies, 20 * np.log10(abs(response)))
    gain.axvline(cutoff, color="r", linestyle=":")
    gain.set(xlabel="Frequency (Hz)", ylabel=r"$|H(f)|$ (dB)", ylim=(-80, 5))
    gain.grid(which="both", alpha=0.3)
    wave.plot(t, x, color="0.7", linewidth=0.8, label="Noisy")
    wave.plot(t, signal.sosfilt(sections, x), label="Filtered")
    wave.set_xlabel("Time (s)")
    wave.legend(loc="lower left")
    return figure
