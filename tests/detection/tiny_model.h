// Writes a synthetic TFLite model that has one of each kind of layer.
#ifndef THRONG_TESTS_DETECTION_TINY_MODEL_H
#define THRONG_TESTS_DETECTION_TINY_MODEL_H

#include "base/text.h"

// From 4 x 4 x 1 values `in`, the model computes
//   a = relu6(1 x 1 convolution with the sparse half-precision filter 2, 0, -1, 0.5 and biases of
//   1) b = a padded by one all round c = depthwise 3 x 3 convolution of b with stride 2, all
//   weights 0.25 and biases of 1: 2 x 2 x 4 d = in + depth to space of c e = 2 x 2 maximum of d
// Its first output is sigmoid(e), and its second is d and then e resized to 4 x 4.
Text tiny_model(void);

#endif
