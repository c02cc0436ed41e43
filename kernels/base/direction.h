/* A cipher, or its inverse. */
#pragma once

enum direction { FORWARD, INVERSE };
