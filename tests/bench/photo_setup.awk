# Prints a camera that stands in the room's corner number `corner`, `height` high, and looks at the
# people. Writes four marks to the file `marks`, to the nearest pixel and centimetre.
# Reads ROOM.csv and then PEOPLE.csv.
FNR == NR {
    if ($1 == "floor") {
        ring = $0
        sub(/^[^(]*\(\(/, "", ring)
        sub(/\).*/, "", ring)
        corners = split(ring, vertex, ",") - 1
    }
    next
}
FNR == 1 { read_header(); next }
{ sum_x += $at["x"]; sum_y += $at["y"]; people++ }

# The floor `ahead` metres in front of the camera and `left` metres to its left.
function mark(ahead, left, x, y) {
    x = sprintf("%.2f", eye_x + ahead * cos(heading) - left * sin(heading))
    y = sprintf("%.2f", eye_y + ahead * sin(heading) + left * cos(heading))
    project(x, y, 0)
    printf "%.0f,%.0f,%s,%s\n", u, v, x, y >marks
}

END {
    split(vertex[corner % corners + 1], place, " ")
    dx = sum_x / people - place[1]
    dy = sum_y / people - place[2]
    far = sqrt(dx * dx + dy * dy)
    degree = 180 / atan2(0, -1)
    camera = sprintf("%.2f,%.2f,%s,%.0f,%.0f,60", place[1] + 0.4 * dx / far, place[2] + 0.4 * dy / far,
        height, atan2(dy, dx) * degree, atan2(0.7 - height, far - 0.4) * degree)
    set_camera(camera)
    print "u,v,x,y" >marks
    mark(3, 1.2)
    mark(3.2, -1.3)
    mark(5.5, -1.6)
    mark(6, 1.4)
    print camera
}
