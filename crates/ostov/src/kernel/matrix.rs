//! Float32 matrix products.

/// A borrowed row-major matrix, or the transpose of one.
#[derive(Clone, Copy)]
pub struct Matrix<'a> {
    values: &'a [f32],
    shape: (usize, usize),
    strides: (isize, isize),
}

impl<'a> Matrix<'a> {
    pub fn new(values: &'a [f32], columns: usize) -> Self {
        Self { values, shape: (values.len() / columns, columns), strides: (columns as isize, 1) }
    }

    pub fn transposed(self) -> Self {
        let Self { values, shape, strides } = self;
        Self { values, shape: (shape.1, shape.0), strides: (strides.1, strides.0) }
    }

    /// The row-major product.
    #[allow(unsafe_code)]
    pub fn times(self, other: Self) -> Vec<f32> {
        let ((rows, inner), columns) = (self.shape, other.shape.1);
        assert_eq!(inner, other.shape.0);
        let mut product = vec![0.0; rows * columns];
        // SAFETY: `new` and `transposed` keep each shape and its strides inside its slice, the
        // inner sizes agree, and `product` is a separate buffer of the result's shape.
        #[rustfmt::skip]
        unsafe {
            matrixmultiply::sgemm(
                rows, inner, columns,
                1.0, self.values.as_ptr(), self.strides.0, self.strides.1,
                other.values.as_ptr(), other.strides.0, other.strides.1,
                0.0, product.as_mut_ptr(), columns as isize, 1,
            );
        };
        product
    }
}
