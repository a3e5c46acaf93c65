// The test of quantised vectors in bound/dots/sketch.rs, on tensor cores.
// scripts/ptx.py compiles this file to tiles.ptx, and mod.rs states the same sizes.
//
// A warp multiplies a tile of 64 rows by tile after tile of 64 columns, and keeps the exact integer
// products in registers. The host stores each tile in the order in which the lanes need it, so they
// load it straight from the cache, and warps never wait for each other.

constexpr int TILE = 64;
constexpr int PANEL_TILES = 8;
// The column tiles that one block of threads sifts.
constexpr int STRETCH_TILES = 128;
// With more survivors than this, a tile is reported whole.
constexpr unsigned CROWD = 256;
constexpr unsigned CROWDED = 1u << 31;
constexpr unsigned ALL_LANES = ~0u;

// A thread holds the products of 8 rows with 16 columns.
constexpr int ROWS = 8, COLUMNS = 16;

struct alignas(16) Item {
    float step, square, error;
    union {
        float reach;
        unsigned group;
    };
};

// A block is four tiles of rows, and its two sides take turns at the tiles of columns.
__device__ int lane() { return threadIdx.x % 32; }
__device__ int side() { return threadIdx.x / 32 % 2; }
__device__ int row_tile() { return blockIdx.x * 4 + threadIdx.x / 64; }
__device__ int row_place(int row) { return row_tile() * TILE + 8 * row + lane() / 4; }
__device__ int column_place(int tile, int column) {
    return tile * TILE + 8 * (column / 2) + 2 * (lane() % 4) + column % 2;
}

// This lane's share of a step, which is 32 coordinates of each item in a tile.
struct Step {
    static constexpr int STRIDE = 4 * 32;
    uint4 parts[4];

    __device__ explicit Step(const uint4* words) {
#pragma unroll
        for (int part = 0; part < 4; part++) parts[part] = __ldg(words + 32 * part);
    }
};

struct Products {
    int sums[ROWS][COLUMNS] = {};

    __device__ void add(const Step& rows, const Step& columns) {
#pragma unroll
        for (int column = 0; column < COLUMNS; column += 2) {
            const uint4 b = columns.parts[column / 4];
#pragma unroll
            for (int row = 0; row < ROWS; row += 2) {
                const uint4 a = rows.parts[row / 2];
                asm("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 "
                    "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
                    : "+r"(sums[row][column]), "+r"(sums[row][column + 1]),
                      "+r"(sums[row + 1][column]), "+r"(sums[row + 1][column + 1])
                    : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w),
                      "r"(column % 4 ? b.y : b.x), "r"(column % 4 ? b.w : b.z));
            }
        }
    }
};

// Shows `visit` the products for every other tile of columns, while it returns true.
// Returns the tile at which it stopped.
template <class Visit>
__device__ int multiply(const uint4* rows, const uint4* columns, int steps, int tile, int end,
                        Visit visit) {
    if (tile >= end) return tile;
    const size_t tile_words = size_t(steps) * Step::STRIDE;
    rows += row_tile() * tile_words + lane();
    columns += tile * tile_words + lane();
    Step a(rows), b(columns);
    for (; tile < end; tile += 2) {
        const uint4* next_columns = tile + 2 < end ? columns + 2 * tile_words : columns;
        Products products;
#pragma unroll 1
        for (int step = 1; step <= steps; step++) {
            // Each step's loads are under way during the products of the one before.
            const size_t offset = step < steps ? size_t(step) * Step::STRIDE : 0;
            const Step next_a(rows + offset), next_b(step < steps ? columns + offset : next_columns);
            products.add(a, b);
            a = next_a, b = next_b;
        }
        if (!visit(tile, products.sums)) break;
        columns = next_columns;
    }
    return tile;
}

// |x̂|² − 2 x̂·ŷ
__device__ float term(int product, float x_step, float x_square, float y_step) {
    return fmaf(float(product) * (-2.f * y_step), x_step, x_square);
}

// The greatest term of a survivor, given the reach and the error on the side of x.
__device__ float ceiling(float x_reach, float x_error, const Item& y) {
    const float reach = fmaxf(x_reach, y.reach) + y.error + x_error;
    return fmaf(reach, reach, -y.square);
}

// Lists the pairs that may be within the greatest of three reaches: the row's, the column's, and
// the one between their panels. Row panel i looks at the column panels from i + `lead` on.
//
// `survivors` has room for CROWD more than `capacity`. A warp that finds it full leaves its place in
// `cursors`, and goes on from there in the next launch.
extern "C" __global__ __launch_bounds__(256, 1) void sift(
    const uint4* __restrict__ row_words, const Item* __restrict__ rows,
    const uint4* __restrict__ column_words, const Item* __restrict__ columns, int tiles, int steps,
    const float* __restrict__ row_reaches, const float* __restrict__ between, int lead,
    int* __restrict__ cursors, unsigned* count, uint2* __restrict__ survivors, unsigned capacity) {
    const int panel = row_tile() / PANEL_TILES, stretch = blockIdx.y * STRETCH_TILES;
    int* const cursor = cursors + (blockIdx.y * gridDim.x + blockIdx.x) * 8 + threadIdx.x / 32;
    const int first = max(*cursor, max(stretch, (panel + lead) * PANEL_TILES) + side());
    between += panel * (tiles / PANEL_TILES);

    float row_steps[ROWS], row_squares[ROWS], loosest_reach = 0, loosest_error = 0;
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
        const Item x = rows[row_place(row)];
        row_steps[row] = x.step, row_squares[row] = x.square;
        loosest_reach = fmaxf(loosest_reach, row_reaches[row_place(row)]);
        loosest_error = fmaxf(loosest_error, x.error);
    }

    const auto visit = [&](int tile, const int (&products)[ROWS][COLUMNS]) {
        const float gap = between[tile / PANEL_TILES];
        // A bit for each row of each column.
        unsigned masks[COLUMNS / 4] = {};
#pragma unroll
        for (int column = 0; column < COLUMNS; column++) {
            const Item y = columns[column_place(tile, column)];
            float terms[ROWS], least;
#pragma unroll
            for (int row = 0; row < ROWS; row++) {
                terms[row] = term(products[row][column], row_steps[row], row_squares[row], y.step);
                least = row ? fminf(least, terms[row]) : terms[row];
            }
            // Nearly all columns fail this one test, which is made for the loosest row.
            if (least <= ceiling(fmaxf(loosest_reach, gap), loosest_error, y)) {
#pragma unroll
                for (int row = 0; row < ROWS; row++) {
                    const float reach = fmaxf(row_reaches[row_place(row)], gap);
                    const bool within = terms[row] <= ceiling(reach, rows[row_place(row)].error, y);
                    masks[column / 4] |= unsigned(within) << (column % 4 * ROWS + row);
                }
            }
        }
        const unsigned own = __popc(masks[0]) + __popc(masks[1]) + __popc(masks[2]) + __popc(masks[3]);
        const unsigned total = __reduce_add_sync(ALL_LANES, own);
        if (total == 0) return true;

        const unsigned wanted = total > CROWD ? 1 : total;
        unsigned place = __shfl_sync(ALL_LANES, lane() == 0 ? atomicAdd(count, wanted) : 0, 0);
        if (place >= capacity) {
            if (lane() == 0) atomicSub(count, wanted);
            return false;
        }
        if (total > CROWD) {
            if (lane() == 0) survivors[place] = make_uint2(row_tile() * TILE | CROWDED, tile * TILE);
            return true;
        }
        unsigned through_own = own;
        for (int lanes = 1; lanes < 32; lanes *= 2) {
            const unsigned earlier = __shfl_up_sync(ALL_LANES, through_own, lanes);
            through_own += lane() >= lanes ? earlier : 0;
        }
        place += through_own - own;
#pragma unroll
        for (int index = 0; index < COLUMNS / 4; index++) {
#pragma unroll 1
            for (unsigned mask = masks[index]; mask != 0; mask &= mask - 1) {
                const int bit = __ffs(mask) - 1;
                survivors[place++] =
                    make_uint2(row_place(bit % ROWS), column_place(tile, 4 * index + bit / ROWS));
            }
        }
        return true;
    };
    const int end = min(tiles, stretch + STRETCH_TILES);
    const int stop = multiply(row_words, column_words, steps, first, end, visit);
    __syncwarp();
    if (lane() == 0) *cursor = stop;
}

struct Candidate {
    // Orders like the distance.
    float estimate;
    unsigned column;
};

// Finds for each row, in each of eight interleaved sets of columns, the one of another group that
// seems nearest. Where there is none, the estimate is infinite.
extern "C" __global__ __launch_bounds__(256, 1) void nearest(
    const uint4* __restrict__ row_words, const Item* __restrict__ rows,
    const uint4* __restrict__ column_words, const Item* __restrict__ columns, int tiles, int steps,
    Candidate* __restrict__ candidates) {
    float row_steps[ROWS];
    Candidate best[ROWS];
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
        row_steps[row] = rows[row_place(row)].step;
        best[row] = {__int_as_float(0x7f800000), 0};
    }
    const auto visit = [&](int tile, const int (&products)[ROWS][COLUMNS]) {
#pragma unroll
        for (int column = 0; column < COLUMNS; column++) {
            const Item y = columns[column_place(tile, column)];
            float terms[ROWS];
            bool is_nearer = false;
#pragma unroll
            for (int row = 0; row < ROWS; row++) {
                terms[row] = fmaf(float(products[row][column]) * (-2.f * y.step), row_steps[row], y.square);
                is_nearer |= terms[row] < best[row].estimate;
            }
            if (is_nearer) {
#pragma unroll
                for (int row = 0; row < ROWS; row++) {
                    if (terms[row] < best[row].estimate && rows[row_place(row)].group != y.group) {
                        best[row] = {terms[row], unsigned(column_place(tile, column))};
                    }
                }
            }
        }
        return true;
    };
    multiply(row_words, column_words, steps, side(), tiles, visit);
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
        candidates[size_t(row_place(row)) * 8 + side() * 4 + lane() % 4] = best[row];
    }
}
