pub fn run(_: crate::library::Folder, _: bool) -> std::io::Result<()> {
    Ok(())
}
