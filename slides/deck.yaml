notes: public
es:
  title: Redes neuronales, a mano
  description: Cinco clases con figuras que son Python en marcha. Mueve un deslizador y NumPy rehace los cálculos en tu navegador.
en:
  title: Neural networks, by hand
  description: Five lectures whose figures are running Python. Move a slider, and NumPy does the sums again in your browser.
