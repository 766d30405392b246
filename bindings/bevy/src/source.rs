//! Where the mesh comes from, and the loader of `.nav` files.

use bevy_asset::prelude::*;
use bevy_asset::{AssetLoader, LoadContext, io::Reader};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use navquery::NavMesh;

use crate::{NavMessage, Navigation};

/// Where the mesh comes from. The last mesh stays in play until the next is ready.
#[derive(Resource, Clone, Debug)]
#[non_exhaustive]
pub enum NavSource {
    /// A `.nav` file. It is followed when it is reloaded.
    Asset(Handle<NavMeshAsset>),
    /// A bake of each [`NavGeometry`](crate::NavGeometry), and of any files that the settings list.
    #[cfg(feature = "bake")]
    Bake(Box<navbake::Settings>),
}

/// A `.nav` file.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct NavMeshAsset(pub NavMesh);

#[derive(TypePath)]
pub(crate) struct Loader;

impl AssetLoader for Loader {
    type Asset = NavMeshAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, _: &(), _: &mut LoadContext<'_>) -> Result<NavMeshAsset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(NavMeshAsset(NavMesh::from_bytes(&bytes)?))
    }

    fn extensions(&self) -> &[&str] {
        &["nav"]
    }
}

pub(crate) fn follow(
    source: Option<Res<NavSource>>,
    assets: Res<Assets<NavMeshAsset>>,
    mut events: MessageReader<AssetEvent<NavMeshAsset>>,
    mut messages: MessageWriter<NavMessage>,
    mut commands: Commands,
) {
    let Some(NavSource::Asset(handle)) = source.as_deref() else { return events.clear() };
    let has_arrived = events.read().filter(|it| it.is_added(handle) || it.is_modified(handle)).count() > 0;
    let is_new = has_arrived || source.as_ref().is_some_and(Res::is_changed);
    if let Some(NavMeshAsset(mesh)) = assets.get(handle).filter(|_| is_new) {
        commands.insert_resource(Navigation::new(mesh.clone()));
        messages.write(NavMessage::Ready);
    }
}
