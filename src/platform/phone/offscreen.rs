//! A surface in memory, drawn by Mesa, which stands in for a phone's display in tests.

use std::ffi::c_void;
use std::mem::transmute;
use std::ptr;

use khronos_egl as egl;
use slint::{PhysicalSize, Rgba8Pixel, SharedPixelBuffer};

use super::{Gl, GlError, Surface, gl};

const PLATFORM_SURFACELESS_MESA: u32 = 0x31DD;
const GL_RGBA: u32 = 0x1908;
const GL_UNSIGNED_BYTE: u32 = 0x1401;

type AnyFunction = extern "system" fn();
type GetPlatformDisplay =
    unsafe extern "system" fn(u32, *mut c_void, *const egl::Int) -> *mut c_void;
type ReadPixels = unsafe extern "system" fn(i32, i32, u32, u32, u32, u32, *mut u8);

pub struct Offscreen(pub PhysicalSize);

impl Offscreen {
    /// The last frame drawn on this thread, or `None` if the thread has no surface.
    pub fn picture(&self) -> Option<SharedPixelBuffer<Rgba8Pixel>> {
        let PhysicalSize { width, height } = self.0;
        let egl = gl::load().ok()?;
        egl.get_current_context()?;
        let mut picture = SharedPixelBuffer::<Rgba8Pixel>::new(width, height);
        // SAFETY: that is glReadPixels' signature, a context is current, and the buffer holds every pixel asked for.
        unsafe {
            let read = transmute::<AnyFunction, ReadPixels>(egl.get_proc_address("glReadPixels")?);
            read(
                0,
                0,
                width,
                height,
                GL_RGBA,
                GL_UNSIGNED_BYTE,
                picture.make_mut_bytes().as_mut_ptr(),
            );
        }
        // OpenGL's first row is the bottom one.
        let pixels = picture.make_mut_slice();
        pixels.reverse();
        pixels.chunks_mut(width.max(1) as usize).for_each(<[_]>::reverse);
        Some(picture)
    }
}

impl Surface for Offscreen {
    fn connect(&self) -> Result<Gl, GlError> {
        let egl = gl::load()?;
        let function =
            egl.get_proc_address("eglGetPlatformDisplayEXT").ok_or(GlError::NoDisplay)?;
        // SAFETY: that is the function's signature, and this platform takes neither a display nor attributes.
        let display = unsafe {
            let get = transmute::<AnyFunction, GetPlatformDisplay>(function);
            get(PLATFORM_SURFACELESS_MESA, ptr::null_mut(), ptr::null())
        };
        if display.is_null() {
            return Err(GlError::NoDisplay);
        }
        // SAFETY: EGL has just returned this display.
        let display = unsafe { egl::Display::from_ptr(display) };
        let size = [
            egl::WIDTH,
            self.0.width.cast_signed(),
            egl::HEIGHT,
            self.0.height.cast_signed(),
            egl::NONE,
        ];
        Gl::new(egl, display, egl::PBUFFER_BIT, |egl, config| {
            egl.create_pbuffer_surface(display, config, &size)
        })
    }
}
