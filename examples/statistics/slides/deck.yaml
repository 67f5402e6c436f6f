title: Statistics and signals
description: Two short lectures, with figures from the kit and from matplotlib with SciPy.
