//! The window, which outlives the surfaces that it is drawn on.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::time::Duration;

use slint::platform::{Renderer, WindowAdapter, WindowEvent};
use slint::{PhysicalSize, PlatformError, Window};
use web_time::Instant;

use super::{Gl, GlError};
use crate::platform::slint_private::{
    FemtoVGOpenGLRenderer, FemtoVGOpenGLRendererExt, FemtoVGRendererExt,
};

/// How long to wait before drawing again after the driver has failed.
pub const RETRY: Duration = Duration::from_millis(250);
const FRAME: Duration = Duration::from_millis(16);

/// Something that can be drawn on.
pub trait Surface {
    /// Makes a context for the surface. This is called again if the context is lost.
    ///
    /// # Errors
    /// Fails if the driver refuses.
    fn connect(&self) -> Result<Gl, GlError>;
}

pub struct Screen {
    window: Window,
    renderer: FemtoVGOpenGLRenderer,
    surface: RefCell<Option<Box<dyn Surface>>>,
    connected: Cell<bool>,
    failed_at: Cell<Option<Instant>>,
    size: Cell<PhysicalSize>,
    frames_owed: Cell<u8>,
}

impl Screen {
    pub fn new() -> Rc<Self> {
        Rc::new_cyclic(|screen: &Weak<Self>| Self {
            window: Window::new(screen.clone()),
            renderer: FemtoVGOpenGLRenderer::new_suspended(),
            surface: RefCell::default(),
            connected: Cell::default(),
            failed_at: Cell::default(),
            // The app is laid out before the system gives its size.
            size: Cell::new(PhysicalSize::new(360, 640)),
            frames_owed: Cell::default(),
        })
    }

    pub fn set_surface(&self, surface: Option<Box<dyn Surface>>) -> Result<(), PlatformError> {
        let released = self.disconnect();
        self.surface.replace(surface);
        self.failed_at.set(None);
        released
    }

    pub fn resize(&self, size: PhysicalSize) {
        if size.width == 0 || size.height == 0 {
            return;
        }
        self.size.set(size);
        self.window.dispatch_event(WindowEvent::Resized {
            size: size.to_logical(self.window.scale_factor()),
        });
        // The driver may hold one more buffer of the old size.
        self.frames_owed.set(2);
    }

    pub fn set_density(&self, scale_factor: f32) {
        if scale_factor != self.window.scale_factor() {
            self.window.dispatch_event(WindowEvent::ScaleFactorChanged { scale_factor });
            self.resize(self.size.get());
        }
    }

    /// Draws if anything has changed, and says how soon to call this again.
    pub fn draw(&self) -> Result<Option<Duration>, PlatformError> {
        let surface = self.surface.borrow();
        let Some(surface) = surface.as_deref() else { return Ok(None) };
        if let Some(rest) = self.failed_at.get().and_then(|at| RETRY.checked_sub(at.elapsed())) {
            return Ok(Some(rest));
        }
        if self.connected.get() && self.frames_owed.get() == 0 {
            return Ok(self.window.has_active_animations().then_some(FRAME));
        }
        if let Err(error) = self.render(surface) {
            self.failed_at.set(Some(Instant::now()));
            return self.disconnect().and(Err(error));
        }
        // Swapping buffers waits for the display, so that sets the pace.
        Ok((self.frames_owed.get() > 0 || self.window.has_active_animations())
            .then_some(Duration::ZERO))
    }

    fn render(&self, surface: &dyn Surface) -> Result<(), PlatformError> {
        if !self.connected.get() {
            let gl = surface.connect().map_err(|error| PlatformError::OtherError(error.into()))?;
            self.renderer.set_opengl_context(gl)?;
            self.connected.set(true);
        }
        self.frames_owed.update(|owed| owed.saturating_sub(1));
        self.renderer.render()
    }

    fn disconnect(&self) -> Result<(), PlatformError> {
        if self.connected.take() { self.renderer.clear_graphics_context() } else { Ok(()) }
    }
}

impl WindowAdapter for Screen {
    fn window(&self) -> &Window {
        &self.window
    }

    fn size(&self) -> PhysicalSize {
        self.size.get()
    }

    fn renderer(&self) -> &dyn Renderer {
        &self.renderer
    }

    fn request_redraw(&self) {
        self.frames_owed.update(|owed| owed.max(1));
    }
}
