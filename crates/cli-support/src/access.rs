//! Who may use a file. A rename drops all of that, so a replacement is given it beforehand.

use std::fs::File;
use std::io;

/// Gives `new` the owner, group, access control list and permissions of `old`.
pub(crate) fn copy_access(old: &File, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    copy_owner(old, new)?;
    #[cfg(target_os = "linux")]
    copy_acl(old, new)?;
    // Some file systems have no permissions to set. A failure leaves `new` private.
    new.set_permissions(old.metadata()?.permissions()).ok();
    Ok(())
}

#[cfg(unix)]
fn copy_owner(old: &File, new: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    let wanted = old.metadata()?;
    let found = new.metadata()?;
    if found.uid() == wanted.uid() && found.gid() == wanted.gid() {
        return Ok(());
    }
    fchown(new, Some(wanted.uid()), Some(wanted.gid()))
        .map_err(|error| io::Error::new(error.kind(), "saving would change its owner or group"))
}

#[cfg(target_os = "linux")]
fn copy_acl(old: &File, new: &File) -> io::Result<()> {
    use rustix::fs::{XattrFlags, fgetxattr, fremovexattr, fsetxattr};
    use rustix::io::Errno;

    const ATTRIBUTE: &str = "system.posix_acl_access";
    const MAX_ATTRIBUTE_BYTES: usize = 1 << 16;

    let mut acl = vec![0; MAX_ATTRIBUTE_BYTES];
    let copied = match fgetxattr(old, ATTRIBUTE, &mut acl[..]) {
        Ok(length) => fsetxattr(new, ATTRIBUTE, &acl[..length], XattrFlags::empty()),
        // The old file has no list, but the new one may have inherited its folder's.
        Err(Errno::NODATA) => fremovexattr(new, ATTRIBUTE).or_else(|error| match error {
            Errno::NODATA | Errno::NOTSUP => Ok(()),
            _ => Err(error),
        }),
        Err(Errno::NOTSUP) => Ok(()),
        Err(error) => Err(error),
    };
    Ok(copied?)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::fs;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    use std::path::Path;

    use rustix::fs::{XattrFlags, getxattr, setxattr};

    use super::*;
    use crate::AtomicFile;

    const ACCESS: &str = "system.posix_acl_access";

    /// `user::rw- user:4321:rw- group::--- mask::rw- other::---`, as Linux stores it. Without the
    /// list, the mask would be read as the group's permissions.
    fn acl() -> Vec<u8> {
        let none = u32::MAX;
        let entries = [(1, 6, none), (2, 6, 4321), (4, 0, none), (16, 6, none), (32, 0, none)];
        let mut bytes = 2_u32.to_le_bytes().to_vec();
        for (tag, permissions, id) in entries {
            bytes.extend(u16::to_le_bytes(tag));
            bytes.extend(u16::to_le_bytes(permissions));
            bytes.extend(id.to_le_bytes());
        }
        bytes
    }

    fn acl_of(path: &Path) -> Option<Vec<u8>> {
        let mut bytes = [0; 256];
        let length = getxattr(path, ACCESS, &mut bytes[..]).ok()?;
        Some(bytes[..length].to_vec())
    }

    #[test]
    fn an_acl_is_kept_and_none_is_inherited() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let shared = folder.path().join("shared");
        let plain = folder.path().join("plain");
        fs::write(&shared, "old")?;
        fs::write(&plain, "old")?;
        match setxattr(&shared, ACCESS, &acl(), XattrFlags::empty()) {
            Err(rustix::io::Errno::NOTSUP) => return Ok(()),
            outcome => outcome?,
        }
        AtomicFile::replace(&shared, b"new")?;
        assert_eq!(acl_of(&shared), Some(acl()));

        setxattr(folder.path(), "system.posix_acl_default", &acl(), XattrFlags::empty())?;
        AtomicFile::replace(&plain, b"new")?;
        assert_eq!(acl_of(&plain), None);
        Ok(())
    }

    #[test]
    fn the_owner_and_permissions_are_kept() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("n".repeat(255));
        File::create(&path)?.set_permissions(PermissionsExt::from_mode(0o662))?;
        // Only root may give the file away. For others it stays their own.
        chown(&path, Some(4321), Some(4322)).ok();
        let old = path.metadata()?;
        AtomicFile::replace(&path, b"new")?;
        let new = path.metadata()?;
        assert_eq!((new.uid(), new.gid(), new.mode() & 0o777), (old.uid(), old.gid(), 0o662));
        Ok(())
    }
}
