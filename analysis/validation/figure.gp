# Corridors and doors beside their references. Bars span the lowest and the highest seed.
set encoding utf8
set terminal pngcairo noenhanced size 1500, 640 font "sans,16" linewidth 2
set output "walking.png"
set multiplot layout 1, 2
set border 3
set tics nomirror out
set key Left reverse samplen 2
band = "#e4e4e4"
colours = "#0072b2 #d55e00 #009e73"

weidmann(density) = 1.34 * (1 - exp(-1.913 * (1 / density - 1 / 5.4)))
widths = "1.8 3 5"
set title "Speed in a corridor"
set xlabel "Density (1/m²)"
set ylabel "Speed (m/s)"
plot [0.3:4.2] [0:1.6] \
    "+" using 1:(weidmann($1) - 0.15):(weidmann($1) + 0.15) with filledcurves lc rgb band notitle, \
    weidmann(x) with lines dt 2 lc rgb "black" title "Weidmann ± 0.15", \
    for [i = 1:3] "corridor.dat" using ($1 == word(widths, i) + 0 ? $2 : NaN):3:4:5 with yerrorbars \
        pt 2 * i + 3 ps 1.2 lc rgb word(colours, i) title word(widths, i) . " m wide"

walls = "0.1 0.5"
set title "Flow through a door"
set xlabel "Width (m)"
set ylabel "Specific flow (1/(m·s))"
set key bottom
plot [0.6:2.2] [0:2.5] \
    "+" using 1:(1.4):(2.1) with filledcurves lc rgb band title "1.4 to 2.1", \
    for [i = 1:2] "door.dat" using ($1 == i - 1 ? $2 + 0.04 * (i - 1.5) : NaN):3:4:5 with yerrorbars \
        pt 2 * i + 3 ps 1.2 lc rgb word(colours, i) title "wall of " . word(walls, i) . " m"
unset multiplot
