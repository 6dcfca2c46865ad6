# The pinhole of crowdview's `at:X,Y,Z,HEADING,PITCH,FOV`, for pictures of WIDTH by HEIGHT pixels.
function set_camera(text, part) {
    WIDTH = 1280
    HEIGHT = 960
    RADIAN = atan2(0, -1) / 180
    split(text, part, ",")
    eye_x = part[1]
    eye_y = part[2]
    eye_z = part[3]
    heading = part[4] * RADIAN
    pitch = part[5] * RADIAN
    focal = HEIGHT / 2 * cos(part[6] / 2 * RADIAN) / sin(part[6] / 2 * RADIAN)
}

# Sets u, v and depth, and returns whether the point is in the picture.
function project(x, y, z, level) {
    level = (x - eye_x) * cos(heading) + (y - eye_y) * sin(heading)
    depth = level * cos(pitch) + (z - eye_z) * sin(pitch)
    if (depth < 0.1) return 0
    u = WIDTH / 2 + focal * ((x - eye_x) * sin(heading) - (y - eye_y) * cos(heading)) / depth
    v = HEIGHT / 2 + focal * (level * sin(pitch) - (z - eye_z) * cos(pitch)) / depth
    return u >= 0 && u <= WIDTH && v >= 0 && v <= HEIGHT
}

function read_header(i) {
    split("", at)
    for (i = 1; i <= NF; i++) at[$i] = i
}
