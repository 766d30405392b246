//! A primitive that Draco has compressed (`KHR_draco_mesh_compression`).

pub(super) use decoder::Unpacked;

#[cfg(feature = "draco")]
mod decoder {
    use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};

    pub(crate) struct Unpacked(Mesh);

    impl Unpacked {
        /// The scene's size was checked against what it declares, so the data may hold no more than that.
        pub(crate) fn new(bytes: &[u8], most_triangles: usize) -> Result<Self, String> {
            let limits = DecodeLimits::default().with_max_faces(most_triangles as u64);
            let mut mesh = Mesh::new();
            let decoded =
                MeshDecoder::new().decode(&mut DecoderBuffer::new(bytes).with_limits(limits), &mut mesh);
            decoded.map(|()| Self(mesh)).map_err(|error| format!("its Draco data is damaged: {error}"))
        }

        pub(crate) fn triangles(&self) -> Vec<[usize; 3]> {
            self.0.faces().iter().map(|face| face.map(|point| point.0 as usize)).collect()
        }

        /// `width` numbers for each vertex, not yet normalised.
        pub(crate) fn attribute(&self, id: usize, width: usize) -> Option<Vec<f32>> {
            let attribute = self.0.attribute_by_unique_id(id.try_into().ok()?)?;
            (usize::from(attribute.num_components()) == width)
                .then(|| attribute.read_f32s(self.0.num_points(), width))
        }
    }
}

#[cfg(not(feature = "draco"))]
mod decoder {
    pub(crate) enum Unpacked {}

    impl Unpacked {
        pub(crate) fn new(_: &[u8], _: usize) -> Result<Self, String> {
            Err("it needs KHR_draco_mesh_compression, and navbake was built without its `draco` feature"
                .into())
        }

        pub(crate) fn triangles(&self) -> Vec<[usize; 3]> {
            match *self {}
        }

        pub(crate) fn attribute(&self, _: usize, _: usize) -> Option<Vec<f32>> {
            match *self {}
        }
    }
}
